#include "host/analysis/sanitize/state.h"

#include <xxhash.h>

uint32_t thread_new_access(struct sanitizer *sanitizer, struct thread_state *thread,
                           const struct call_site *call_site, enum action action) {
    uint32_t time = clock_tick(&thread->clock);
    uint32_t number = pool_take(&sanitizer->accesses);
    struct access *access = access_at(sanitizer, number);
    if (access->moment.snapshot)
        moment_clear(&access->moment); /* of the access that was reclaimed */
    /* In parts, since the compiler would clear the whole with a slow string instruction. */
    memset(&access->from, 0, sizeof *access - offsetof(struct access, from));
    access->moment = (struct moment){thread->clock.agent, time, NULL};
    access->call_site = call_site;
    access->last_sync = thread->last_sync;
    access->event = sanitizer->event;
    access->start = time;
    access->action = action;
    return number;
}

void thread_release(struct thread_state *thread, struct access *access, unsigned cb) {
    if (!access->moment.snapshot)
        access->moment = clock_moment(&thread->clock);
    thread_end_interval(thread);

    struct handover latest = {access->call_site, access->action, cb, access->start};
    for (unsigned i = 0; i < thread->handovers.count; i++) {
        struct handover *known = &thread->handovers.items[i];
        if (known->call_site == latest.call_site && known->action == latest.action &&
            known->cb == cb) {
            *known = latest;
            return;
        }
    }
    list_add(&thread->handovers, latest);
}

void thread_acquire(struct thread_state *thread, const struct access *access, uint32_t counter) {
    if (!clock_join(&thread->clock, &access->moment, counter))
        return;
    if (action_moves_pages(access->action))
        thread->last_sync.buffer = access->call_site;
    else
        thread->last_sync.signal = access->call_site;
    thread_end_interval(thread);
}

bool sanitizer_is_new_finding(struct sanitizer *sanitizer, enum finding_kind kind,
                              const struct call_site *call_site, const struct call_site *other) {
    uint32_t facts[] = {kind, call_site_agent(call_site)->core,
                        MIN(call_site->chain_hash, other->chain_hash),
                        MAX(call_site->chain_hash, other->chain_hash)};
    return g_hash_table_add(sanitizer->reported,
                            GSIZE_TO_POINTER(XXH3_64bits(facts, sizeof facts)));
}

void sanitizer_submit(struct sanitizer *sanitizer, struct finding *finding,
                      const struct call_site *call_site, uint64_t event) {
    finding->program_index = call_site->map->program_index;
    finding->agent = call_site->agent;
    finding->event = event;
    report_add(sanitizer->report, finding);
}
