#include "host/analysis/sanitize/deferred.h"

#include "host/analysis/sanitize/signals.h"

static bool is_multicast_write(const struct access *access, enum effect effect) {
    return access->route.multicast && !access->route.loopback && effect == EFFECT_WRITES;
}

const struct region *deferred_region(const struct sanitizer *sanitizer, const struct race *race) {
    bool earlier = is_multicast_write(race->earlier, race->earlier_effect);
    bool later = is_multicast_write(race->later, race->later_effect);
    if (race->order != ORDER_NONE || !(earlier || later))
        return NULL;
    const struct region *region =
        launch_map_region_at(sanitizer->map, race->range.node, race->range.address);
    if (!region || race->range.size > region->end - race->range.address)
        return NULL;
    if (region->kind == REGION_CB) {
        bool holds_data = !region->cb->tensor && !signals_within(sanitizer, race->range);
        return earlier && later && holds_data ? region : NULL;
    }
    bool harmless =
        region_is_semaphore(region) &&
        signals_hide_order(sanitizer, race->range, earlier ? race->later : race->earlier,
                           earlier ? race->later_effect : race->earlier_effect);
    return harmless ? region : NULL;
}

bool deferred_has(const struct sanitizer *sanitizer, const struct race *race,
                  const struct region *region) {
    FOR_EACH (known, sanitizer->deferred[race->range.node])
        if (known.region == region &&
            known.earlier->chain_hash == race->earlier->call_site->chain_hash &&
            known.later->chain_hash == race->later->call_site->chain_hash)
            return true;
    return false;
}

void deferred_add(struct sanitizer *sanitizer, const struct race *race, const struct region *region,
                  struct finding *finding) {
    list_add(&sanitizer->deferred[race->range.node],
             (struct deferred_race){region, race->earlier->call_site, race->later->call_site,
                                    finding, sanitizer->event});
}

void deferred_report(struct sanitizer *sanitizer, enum region_kind kind, struct range range) {
    struct deferred_race_list *races = &sanitizer->deferred[range.node];
    unsigned kept = 0;
    for (unsigned i = 0; i < races->count; i++) {
        struct deferred_race race = races->items[i];
        enum region_kind own = region_is_semaphore(race.region) ? REGION_SEMAPHORE : REGION_CB;
        if (own != kind || race.region->end <= range.address ||
            range.address + range.size <= race.region->start)
            races->items[kept++] = race;
        else if (sanitizer_is_new_finding(sanitizer, KIND_RACE, race.later, race.earlier))
            sanitizer_submit(sanitizer, race.finding, race.later, race.event);
        else
            finding_free(race.finding);
    }
    races->count = kept;
}

void deferred_clear(struct sanitizer *sanitizer) {
    for (unsigned node = 0; node < SHADOW_COUNT; node++) {
        FOR_EACH (race, sanitizer->deferred[node])
            finding_free(race.finding);
        list_clear(&sanitizer->deferred[node]);
    }
}
