/*
 * Tells a hand-written wait from an access to data. In the log they look alike whenever the flag is
 * already up, so the answer comes from the code, and is the same under every schedule.
 * docs/sanitizer.md has the rules.
 */
#pragma once

#include "host/image/code/code.h"

/* What soon becomes of a load's value. This spares nearly every load the search for a loop. */
enum first_use { FIRST_USE_OTHER, FIRST_USE_TEST, FIRST_USE_RETURN };
enum first_use spins_first_use(const struct image *image, uint32_t load);

/* Whether a loop with no wait and no transfer puts what it loads there to the same test each time.
 */
bool spins_on_load(struct code_point load);

/* Whether the code can go from one load to another of the same word, with no wait and no transfer.
 */
bool spins_lead_to(const struct image *image, uint32_t load, uint32_t later);

/* Whether a loop repeats that very NOC read, and neither issues nor waits for anything else. */
bool spins_on_noc_read(struct code_point read);
