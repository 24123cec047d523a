/* Spots: each site that an agent has acted at, once for each chain of calls that led there. */
#pragma once

#include "host/analysis/sanitize/polls.h"
#include "host/report/finding.h"

/* An agent's root has no caller and no site. */
struct spot {
    const struct spot *caller;
    uint32_t site;
    uint32_t chain_hash; /* of the sites alone, so the same on every core */
    const struct launch_map *map;
    unsigned agent;

    /* What spares a load or store from working it all out again. */
    uint32_t access; /* the last made here; valid while `stretch` is the agent's */
    uint32_t stretch;
    uint32_t safe_start; /* addresses known to be in bounds */
    uint32_t safe_end;
    enum use use;
};

enum { RECENT_SPOTS = 256 };

struct spots {
    GHashTable *all;
    GHashTable *uses; /* of each chain of sites in each image, which many cores share */
    struct spot *recent[RECENT_SPOTS];
};

void spots_init(struct spots *spots);
void spots_clear(struct spots *spots);

const struct spot *spots_root(struct spots *spots, const struct launch_map *map, unsigned agent);
struct spot *spots_find(struct spots *spots, const struct spot *caller, uint32_t site);

/* What the code does with the access at that spot. */
enum use spots_use(struct spots *spots, struct spot *spot, enum probe probe);

struct place *spot_place(const struct spot *spot, const char *role);
void spot_add_place(const struct spot *spot, struct finding *finding, const char *role);

static inline const struct agent *spot_agent(const struct spot *spot) {
    return &spot->map->agents[spot->agent];
}
