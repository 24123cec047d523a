/*
 * What the code does with what it reads at a call site. Each answer is worked out from the machine
 * code when it is first needed, once for all the cores that run that image.
 */
#pragma once

#include "host/analysis/sanitize/call_sites.h"
#include "host/image/code/uses.h"

enum read_use {
    READ_DATA,
    READ_IDLE_TEST, /* the code goes on to do the same, whatever the value */
    READ_TEST,      /* the value decides a branch; it is no address, and is not stored */
    READ_SPINS,
};

struct code_point call_site_code(const struct call_site *call_site);

/* For a load of the core's own. */
bool call_site_spins(struct call_sites *call_sites, struct call_site *call_site);
enum read_use call_site_use(struct call_sites *call_sites, struct call_site *call_site);

/* For one that traps as a poll. A function that returns its value may serve for data too. */
bool call_site_polls(struct call_sites *call_sites, struct call_site *call_site);

/* Whether that poll soon runs out of attempts, and then goes on as if it had succeeded. */
bool call_site_may_give_up(struct call_sites *call_sites, struct call_site *call_site,
                           const uint32_t *registers);

/* Sets of enum bit_use: for the whole of the load, and for each of its bytes. */
struct load_uses {
    unsigned size;
    unsigned whole;
    unsigned bytes[sizeof(uint32_t)];
    bool precedes_fill; /* nothing reads the value, and the code goes on to store at its address */
};

const struct load_uses *call_site_load_uses(struct call_sites *call_sites,
                                            struct call_site *call_site);

/* For a NOC read. */
bool call_site_repeats_read(struct call_sites *call_sites, struct call_site *call_site);
