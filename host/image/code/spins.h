/*
 * Tells a hand-written wait from an access to data. In the log they look alike whenever the flag is
 * already up, so the answer comes from the code, and is the same under every schedule.
 * docs/sanitizer.md has the rules.
 */
#pragma once

#include "host/image/code/path.h"

/* What soon becomes of a load's value. This spares nearly every load the search for a loop. */
enum first_use { FIRST_USE_OTHER, FIRST_USE_TEST, FIRST_USE_RETURN };
enum first_use spins_first_use(const struct image *image, uint32_t load);

/*
 * Whether a loop puts what it loads there to the same test each time. It has no wait, and no
 * transfer but for one and the same that fetches the word.
 */
bool spins_on_load(struct code_point load);

/* The two ways out of a spin loop that counts its attempts. */
struct spin_limit {
    struct path succeeded;
    struct path gave_up;
    uint32_t varying;       /* a bit for each register that depends on the turn or on the word */
    uint32_t attempts_left; /* if the registers were given */
};

/* For the loop that the load is in, or comes just ahead of. `registers` may be NULL. */
bool spins_find_limit(struct code_point load, const uint32_t *registers, struct spin_limit *limit);

/* Whether the code can go from one load to another of the same word, with no wait and no transfer.
 */
bool spins_lead_to(const struct image *image, uint32_t load, uint32_t later);

/* Whether a loop repeats that very NOC read, and neither issues nor waits for anything else. */
bool spins_on_noc_read(struct code_point read);
