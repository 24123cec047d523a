#include "host/analysis/sanitize/state.h"

#include <xxhash.h>

uint32_t actor_act(struct sanitizer *sanitizer, struct actor *actor,
                   const struct call_site *call_site, enum action action) {
    uint32_t time = clock_tick(&actor->clock);
    uint32_t number = pool_take(&sanitizer->accesses);
    *access_at(sanitizer, number) = (struct access){.moment = {actor->clock.agent, time, NULL},
                                                    .call_site = call_site,
                                                    .last_sync = actor->last_sync,
                                                    .event = sanitizer->event,
                                                    .start = time,
                                                    .action = action};
    return number;
}

void actor_hand_over(struct actor *actor, struct access *access, unsigned cb) {
    if (!access->moment.snapshot)
        access->moment = clock_moment(&actor->clock);
    actor_end_stretch(actor);

    struct handover latest = {access->call_site, access->action, cb, access->start};
    for (unsigned i = 0; i < actor->handovers->len; i++) {
        struct handover *known = &g_array_index(actor->handovers, struct handover, i);
        if (known->call_site == latest.call_site && known->action == latest.action &&
            known->cb == cb) {
            *known = latest;
            return;
        }
    }
    g_array_append_val(actor->handovers, latest);
}

void actor_take_over(struct actor *actor, const struct access *access) {
    if (!clock_join(&actor->clock, &access->moment))
        return;
    if (moves_pages(access->action))
        actor->last_sync.buffer = access->call_site;
    else
        actor->last_sync.signal = access->call_site;
    actor_end_stretch(actor);
}

bool is_new_finding(struct sanitizer *sanitizer, enum finding_kind kind,
                    const struct call_site *call_site, const struct call_site *other) {
    uint32_t facts[] = {kind, call_site_agent(call_site)->core,
                        MIN(call_site->chain_hash, other->chain_hash),
                        MAX(call_site->chain_hash, other->chain_hash)};
    return g_hash_table_add(sanitizer->reported,
                            GSIZE_TO_POINTER(XXH3_64bits(facts, sizeof facts)));
}

void submit_finding(struct sanitizer *sanitizer, struct finding *finding,
                    const struct call_site *call_site, uint64_t event) {
    finding->program_index = call_site->map->program_index;
    finding->agent = call_site->agent;
    finding->event = event;
    report_add(sanitizer->report, finding);
}
