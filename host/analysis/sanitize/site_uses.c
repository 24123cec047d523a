#include "host/analysis/sanitize/site_uses.h"

#include "host/image/code/spins.h"
#include "host/image/code/tests.h"

/* On a card they take some milliseconds, which is longer than a peer is likely to be late. */
enum { ENOUGH_ATTEMPTS = 400000 };

struct site_uses {
    bool knows_limit;
    bool may_be_skipped;
    bool knows_spins;
    bool spins;
    bool knows_use;
    enum read_use use;
    struct load_uses load; /* of no size until it is known */
};

struct code_point call_site_code(const struct call_site *call_site) {
    const struct image *image = call_site_agent(call_site)->image;
    uint32_t sites[1 + MOST_CALLERS] = {0};
    unsigned count = 0;
    for (; call_site->caller && count < G_N_ELEMENTS(sites); call_site = call_site->caller)
        sites[count++] = call_site->site;
    return code_point_of(image, sites, count);
}

static struct site_uses *uses_of(struct call_sites *call_sites, struct call_site *call_site) {
    if (call_site->uses)
        return call_site->uses;
    const struct image *image = call_site_agent(call_site)->image;
    /* GLib hashes a pointer by its low half, so the site must go there. */
    gsize address = GPOINTER_TO_SIZE(image);
    void *key = GSIZE_TO_POINTER((address << 32 | address >> 32) ^ call_site->chain_hash);
    if (!g_hash_table_contains(call_sites->uses, key))
        g_hash_table_insert(call_sites->uses, key, g_new0(struct site_uses, 1));
    return call_site->uses = g_hash_table_lookup(call_sites->uses, key);
}

static bool spins(struct call_sites *call_sites, struct call_site *call_site,
                  bool (*search)(struct code_point)) {
    struct site_uses *uses = uses_of(call_sites, call_site);
    if (!uses->knows_spins)
        uses->spins = search(call_site_code(call_site));
    uses->knows_spins = true;
    return uses->spins;
}

/*
 * A load that a fence follows is an atomic one that acquires. One whose loop is in kernel_main
 * itself is a ROLE_POLL, and needs no second search.
 */
static bool is_untrapped_poll(struct code_point load) {
    return code_is_fenced(load.image, load.pc) || (load.returns.depth > 1 && spins_on_load(load));
}

bool call_site_spins(struct call_sites *call_sites, struct call_site *call_site) {
    return spins(call_sites, call_site, is_untrapped_poll);
}

bool call_site_polls(struct call_sites *call_sites, struct call_site *call_site) {
    return spins_first_use(call_site_agent(call_site)->image, call_site->site) == FIRST_USE_TEST ||
           call_site_spins(call_sites, call_site);
}

bool call_site_may_give_up(struct call_sites *call_sites, struct call_site *call_site,
                           const uint32_t *registers) {
    struct site_uses *uses = uses_of(call_sites, call_site);
    if (!uses->knows_limit)
        uses->may_be_skipped = test_may_be_skipped(call_site_code(call_site));
    uses->knows_limit = true;
    struct spin_limit limit;
    return uses->may_be_skipped && spins_find_limit(call_site_code(call_site), registers, &limit) &&
           limit.attempts_left < ENOUGH_ATTEMPTS;
}

bool call_site_repeats_read(struct call_sites *call_sites, struct call_site *call_site) {
    return spins(call_sites, call_site, spins_on_noc_read);
}

const struct load_uses *call_site_load_uses(struct call_sites *call_sites,
                                            struct call_site *call_site) {
    struct load_uses *uses = &uses_of(call_sites, call_site)->load;
    if (uses->size > 0)
        return uses;
    const struct code_point load = call_site_code(call_site);
    uses->size = MIN(rv32_access_bytes(code_word(load.image, load.pc)), G_N_ELEMENTS(uses->bytes));
    uses->whole = uses_of_loaded(load);
    uses->precedes_fill = !(uses->whole & USE_IS_READ) && code_stores_over(load.image, load.pc);
    for (unsigned byte = 0; byte < uses->size; byte++)
        uses->bytes[byte] = uses_of_loaded_byte(load, byte);
    return uses;
}

static enum read_use find_use(struct call_sites *call_sites, struct call_site *call_site) {
    if (call_site_spins(call_sites, call_site))
        return READ_SPINS;
    if (call_site_load_uses(call_sites, call_site)->whole != (USE_IS_READ | USE_IS_TESTED))
        return READ_DATA;
    return test_guards_nothing(call_site_code(call_site)) ? READ_IDLE_TEST : READ_TEST;
}

enum read_use call_site_use(struct call_sites *call_sites, struct call_site *call_site) {
    struct site_uses *uses = uses_of(call_sites, call_site);
    if (!uses->knows_use)
        uses->use = find_use(call_sites, call_site);
    uses->knows_use = true;
    return uses->use;
}
