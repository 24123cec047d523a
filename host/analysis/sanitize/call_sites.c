#include "host/analysis/sanitize/call_sites.h"

#include "host/report/consequences.h"

/* An odd constant that spreads neighbouring numbers over all the bits. */
#define SCATTER 0x9E3779B1U

static guint call_site_hash(const void *key) {
    const struct call_site *call_site = key;
    return call_site->chain_hash + call_site->agent;
}

static gboolean call_site_equal(const void *first, const void *second) {
    const struct call_site *a = first, *b = second;
    return a->caller == b->caller && a->site == b->site && a->map == b->map && a->agent == b->agent;
}

void call_sites_init(struct call_sites *call_sites) {
    *call_sites = (struct call_sites){
        .all = g_hash_table_new_full(call_site_hash, call_site_equal, g_free, NULL),
        .uses = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
}

void call_sites_clear(struct call_sites *call_sites) {
    g_hash_table_unref(call_sites->all);
    g_hash_table_unref(call_sites->uses);
}

/* One that stays forgets its uses. */
static gboolean is_of_other_launch(void *call_site, void *unused, void *maps) {
    (void)unused;
    ((struct call_site *)call_site)->uses = NULL;
    return !g_hash_table_contains(maps, ((const struct call_site *)call_site)->map);
}

/* A later image may get the address of one that goes now, so `uses` is emptied too. */
void call_sites_keep_only(struct call_sites *call_sites, GHashTable *maps) {
    g_hash_table_foreach_remove(call_sites->all, is_of_other_launch, maps);
    g_hash_table_remove_all(call_sites->uses);
    memset(call_sites->recent, 0, sizeof call_sites->recent);
}

static struct call_site *intern(struct call_sites *call_sites, const struct call_site *key) {
    struct call_site *call_site = g_hash_table_lookup(call_sites->all, key);
    if (!call_site) {
        call_site = g_memdup2(key, sizeof *key);
        g_hash_table_add(call_sites->all, call_site);
    }
    return call_site;
}

const struct call_site *call_sites_root(struct call_sites *call_sites, const struct launch_map *map,
                                        unsigned agent) {
    return intern(call_sites, &(struct call_site){.map = map, .agent = agent});
}

struct call_site *call_sites_find(struct call_sites *call_sites, const struct call_site *caller,
                                  uint32_t site) {
    struct call_site **recent =
        &call_sites->recent[(caller->chain_hash + site / 4) % RECENT_CALL_SITES];
    if (*recent && (*recent)->caller == caller && (*recent)->site == site)
        return *recent;
    uint32_t hash = (caller->chain_hash ^ caller->chain_hash >> 15 ^ site) * SCATTER;
    *recent = intern(call_sites, &(struct call_site){.caller = caller,
                                                     .site = site,
                                                     .chain_hash = hash,
                                                     .map = caller->map,
                                                     .agent = caller->agent});
    return *recent;
}

struct site_chain LIST_OF(uint32_t);

/* The address of the call site, and then those of its callers. */
static struct site_chain sites_of(const struct call_site *call_site) {
    struct site_chain sites = {0};
    for (; call_site->caller; call_site = call_site->caller)
        list_add(&sites, call_site->site);
    return sites;
}

struct place *call_site_place(const struct call_site *call_site, const char *role) {
    AUTO_LIST struct site_chain sites = sites_of(call_site);
    return place_at_sites(call_site->map, call_site->agent, sites.items, sites.count, role);
}

void call_site_add_place(const struct call_site *call_site, struct finding *finding,
                         const char *role) {
    finding_take_place(finding, call_site->map, call_site->agent, call_site_place(call_site, role));
}

GQuark call_site_reads_early(const struct call_site *call_site) {
    g_autoptr(Place) place = call_site_place(call_site, NULL);
    return condition_early_read(place);
}
