/* Call sites: each code address at which an agent made an access, once for each chain of calls that
 * led there. */
#pragma once

#include "host/report/finding.h"

/* An agent's root has no caller and no site. */
struct call_site {
    const struct call_site *caller;
    uint32_t site;
    uint32_t chain_hash; /* of the sites alone, so the same on every core */
    const struct launch_map *map;
    unsigned agent;

    /* Cached for the next access here. */
    uint32_t access; /* the last made here; valid while `interval` is the agent's */
    uint32_t interval;
    uint32_t safe_start; /* addresses known to be in bounds */
    uint32_t safe_end;
    bool left_bounds;       /* and that has been reported */
    struct site_uses *uses; /* or NULL */
};

enum { RECENT_CALL_SITES = 256 };

struct call_sites {
    GHashTable *all;
    GHashTable *uses; /* struct site_uses, of each chain of sites in each image */
    struct call_site *recent[RECENT_CALL_SITES];
};

void call_sites_init(struct call_sites *call_sites);
void call_sites_clear(struct call_sites *call_sites);

/* Drops those of every launch whose map is not in the set. */
void call_sites_keep_only(struct call_sites *call_sites, GHashTable *maps);

const struct call_site *call_sites_root(struct call_sites *call_sites, const struct launch_map *map,
                                        unsigned agent);
struct call_site *call_sites_find(struct call_sites *call_sites, const struct call_site *caller,
                                  uint32_t site);

struct place *call_site_place(const struct call_site *call_site, const char *role);
void call_site_add_place(const struct call_site *call_site, struct finding *finding,
                         const char *role);

/* condition_early_read() for its place. */
GQuark call_site_reads_early(const struct call_site *call_site);

static inline const struct agent *call_site_agent(const struct call_site *call_site) {
    return &call_site->map->agents[call_site->agent];
}
