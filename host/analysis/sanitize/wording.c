#include "host/analysis/sanitize/wording.h"

const char *action_noun(enum action action) {
    static const char *const NOUNS[] = {
        [ACTION_LOAD] = "load",
        [ACTION_STORE] = "store",
        [ACTION_ATOMIC] = "atomic",
        [ACTION_COPY] = "copy",
        [ACTION_UNPACK] = "unpack",
        [ACTION_PACK] = "pack",
        [ACTION_SEMAPHORE_SET] = "semaphore set",
        [ACTION_SEMAPHORE_WAIT] = "semaphore wait",
        [ACTION_CB_RESERVE] = "reserve",
        [ACTION_CB_PUSH] = "push",
        [ACTION_CB_WAIT] = "wait",
        [ACTION_CB_POP] = "pop",
        [ACTION_CB_SET] = "store to its counter",
        [ACTION_READ] = "NOC read",
        [ACTION_WRITE] = "NOC write",
        [ACTION_INLINE_WRITE] = "NOC inline write",
        [ACTION_INCREMENT] = "NOC increment",
    };
    return NOUNS[action];
}

void access_add_place(struct finding *finding, const struct access *access) {
    g_autofree char *role = g_strdup_printf("the %s is %shere", action_noun(access->action),
                                            access_is_transfer(access) ? "issued " : "");
    call_site_add_place(access->call_site, finding, role);
}

static bool hands_over(const struct handover *handover, struct range range) {
    const struct call_site *call_site = handover->call_site;
    if (call_site_agent(call_site)->core != range.node)
        return false;
    const struct cb *cb = program_cb(call_site->map->program, range.node, handover->cb);
    return range.address - cb->address < cb->total_bytes;
}

static const struct handover *earlier_of(const struct handover *best,
                                         const struct handover *handover, uint32_t after) {
    return handover->time > after && (!best || handover->time < best->time) ? handover : best;
}

const struct handover *handover_of_buffer(const struct thread_state *thread, struct range range,
                                          enum action action, uint32_t after) {
    const struct handover *best = NULL;
    for (unsigned i = 0; i < thread->handovers.count; i++) {
        const struct handover *handover = &thread->handovers.items[i];
        if (handover->action == action && hands_over(handover, range))
            best = earlier_of(best, handover, after);
    }
    return best;
}

const struct handover *handover_after(const struct thread_state *thread, uint32_t after) {
    const struct handover *best = NULL;
    for (unsigned i = 0; i < thread->handovers.count; i++)
        best = earlier_of(best, &thread->handovers.items[i], after);
    return best;
}
