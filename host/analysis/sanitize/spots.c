#include "host/analysis/sanitize/spots.h"

/* An odd constant that spreads neighbouring numbers over all the bits. */
#define SCATTER 0x9E3779B1U

static guint spot_hash(const void *key) {
    const struct spot *spot = key;
    return spot->chain_hash + spot->agent;
}

static gboolean spot_equal(const void *first, const void *second) {
    const struct spot *a = first, *b = second;
    return a->caller == b->caller && a->site == b->site && a->map == b->map && a->agent == b->agent;
}

void spots_init(struct spots *spots) {
    *spots = (struct spots){.all = g_hash_table_new_full(spot_hash, spot_equal, g_free, NULL),
                            .uses = g_hash_table_new(NULL, NULL)};
}

void spots_clear(struct spots *spots) {
    g_hash_table_unref(spots->all);
    g_hash_table_unref(spots->uses);
}

static struct spot *intern(struct spots *spots, const struct spot *key) {
    struct spot *spot = g_hash_table_lookup(spots->all, key);
    if (!spot) {
        spot = g_memdup2(key, sizeof *key);
        g_hash_table_add(spots->all, spot);
    }
    return spot;
}

const struct spot *spots_root(struct spots *spots, const struct launch_map *map, unsigned agent) {
    return intern(spots, &(struct spot){.map = map, .agent = agent});
}

struct spot *spots_find(struct spots *spots, const struct spot *caller, uint32_t site) {
    struct spot **recent = &spots->recent[(caller->chain_hash + site / 4) % RECENT_SPOTS];
    if (*recent && (*recent)->caller == caller && (*recent)->site == site)
        return *recent;
    uint32_t hash = (caller->chain_hash ^ caller->chain_hash >> 15 ^ site) * SCATTER;
    *recent = intern(spots, &(struct spot){.caller = caller,
                                           .site = site,
                                           .chain_hash = hash,
                                           .map = caller->map,
                                           .agent = caller->agent});
    return *recent;
}

/* The spot's site, and then those of its callers. */
static GArray *sites_of(const struct spot *spot) {
    GArray *sites = g_array_new(false, false, sizeof(uint32_t));
    for (; spot->caller; spot = spot->caller)
        g_array_append_val(sites, spot->site);
    return sites;
}

enum use spots_use(struct spots *spots, struct spot *spot, enum probe probe) {
    if (spot->use != USE_UNKNOWN)
        return spot->use;
    const struct image *image = spot_agent(spot)->image;
    void *key = GSIZE_TO_POINTER((gsize)spot->chain_hash << 32 ^ GPOINTER_TO_SIZE(image));
    spot->use = GPOINTER_TO_UINT(g_hash_table_lookup(spots->uses, key));
    if (spot->use == USE_UNKNOWN) {
        g_autoptr(GArray) sites = sites_of(spot);
        spot->use =
            image ? use_at(image, (const uint32_t *)sites->data, sites->len, probe) : USE_DATA;
        g_hash_table_insert(spots->uses, key, GUINT_TO_POINTER(spot->use));
    }
    return spot->use;
}

struct place *spot_place(const struct spot *spot, const char *role) {
    g_autoptr(GArray) sites = sites_of(spot);
    return place_at_sites(spot->map, spot->agent, (const uint32_t *)sites->data, sites->len, role);
}

void spot_add_place(const struct spot *spot, struct finding *finding, const char *role) {
    finding_take_place(finding, spot->map, spot->agent, spot_place(spot, role));
}
