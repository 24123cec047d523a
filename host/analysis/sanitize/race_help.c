#include "host/analysis/sanitize/race_help.h"

#include "host/analysis/sanitize/signals.h"
#include "host/analysis/sanitize/wording.h"

struct wait_call {
    const char *call;        /* NULL if none will do */
    const char *call_for_id; /* NULL if it has no such form */
};

/* What ends this effect of a transfer. */
static struct wait_call wait_for(const struct access *transfer, enum effect effect) {
    if (transfer->action == ACTION_READ)
        return (struct wait_call){"noc_async_read_barrier", "noc_async_read_barrier_with_trid"};
    if (transfer->route.posted)
        return (struct wait_call){effect == EFFECT_READS ? "noc_async_posted_writes_flushed" : NULL,
                                  NULL};
    if (effect == EFFECT_READS)
        return (struct wait_call){"noc_async_writes_flushed", "noc_async_write_flushed_with_trid"};
    if (effect == EFFECT_UPDATES)
        return (struct wait_call){"noc_async_atomic_barrier", NULL};
    return (struct wait_call){"noc_async_write_barrier", "noc_async_write_barrier_with_trid"};
}

/* The call with its arguments, as the kernel would write it. */
static char *format_call(struct wait_call wait, const struct access *transfer) {
    const struct noc_route *route = &transfer->route;
    bool tagged = route->trid != 0 && wait.call_for_id;
    GString *text = g_string_new(tagged ? wait.call_for_id : wait.call);
    g_string_append_c(text, '(');
    if (tagged)
        g_string_append_printf(text, "%u", route->trid);
    if (route->noc != call_site_agent(transfer->call_site)->kernel->noc)
        g_string_append_printf(text, "%s%u", tagged ? ", " : "", route->noc);
    g_string_append_c(text, ')');
    return g_string_free(text, false);
}

void race_help_suggest_wait(struct finding *finding, const struct access *transfer,
                            enum effect effect) {
    struct wait_call wait = wait_for(transfer, effect);
    if (!wait.call) {
        finding_set_help(finding, "no wait covers a posted transfer's arrival: send it non-posted, "
                                  "or follow it with a flag on the same path");
        return;
    }
    const struct frame *frame = place_frame(finding->places.items[finding->places.count - 1], 0);
    g_autofree char *file = g_path_get_basename(frame->file);
    g_autofree char *call = format_call(wait, transfer);
    finding_set_help(finding, "call %s before line %u of %s", call, frame->line, file);
}

/* Whether the access's agent pushes or pops a buffer that holds the bytes. */
static bool uses_buffer(const struct sanitizer *sanitizer, const struct access *access,
                        struct range range) {
    const struct thread_state *thread = &sanitizer->threads[access->moment.agent];
    return handover_of_buffer(thread, range, ACTION_CB_PUSH, 0) ||
           handover_of_buffer(thread, range, ACTION_CB_POP, 0);
}

const char *race_help_for_unordered(const struct sanitizer *sanitizer, const struct race *race) {
    const struct access *earlier = race->earlier, *later = race->later;
    struct range byte = {race->range.node, race->range.address, 1};
    if (signals_within(sanitizer, byte))
        return "change the word only between seeing the peer's last update and letting it make "
               "the next";
    if (race->earlier_effect == EFFECT_WRITES && race->later_effect == EFFECT_WRITES &&
        earlier->call_site->chain_hash == later->call_site->chain_hash)
        return "give each writer bytes of its own: check where its share starts and ends";
    if (call_site_agent(earlier->call_site)->core == call_site_agent(later->call_site)->core &&
        (uses_buffer(sanitizer, earlier, byte) || uses_buffer(sanitizer, later, byte)))
        return "use a page only from reserve to push, at get_write_ptr(), or from wait to pop, at "
               "get_read_ptr()";
    return "make one side wait for a push, a pop or a semaphore that the other gives only when it "
           "has finished with the bytes";
}
