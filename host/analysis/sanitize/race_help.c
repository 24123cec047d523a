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

static struct origin line_of(const struct call_site *call_site) {
    g_autoptr(Place) place = call_site_place(call_site, NULL);
    return frame_origin(place_frame(place, 0));
}

GQuark race_help_cause(const char *change, const struct call_site *call_site) {
    struct origin line = line_of(call_site);
    g_autofree char *name = g_strdup_printf("%s at %s:%u", change, line.file, line.line);
    return g_quark_from_string(name);
}

static void append_stretch(GString *name, const struct access *access) {
    const struct agent *agent = call_site_agent(access->call_site);
    const struct last_sync *sync = &access->last_sync;
    g_string_append_printf(
        name, " %p %p %x %x", (const void *)agent->kernel, (const void *)agent->stand_in,
        sync->buffer ? sync->buffer->chain_hash : 0, sync->signal ? sync->signal->chain_hash : 0);
}

GQuark race_help_cause_of_unordered(const struct access *first, const struct access *second,
                                    const char *help) {
    g_autoptr(GString) name = g_string_new(help);
    append_stretch(name, first);
    append_stretch(name, second);
    return g_quark_from_string(name->str);
}

/* If one call can serve for this wait and for the last that the sender lacked, they are one. */
static struct missing_wait note_missing(struct thread_state *sender, struct missing_wait wait) {
    wait.cause = race_help_cause(wait.call, wait.next);
    for (unsigned i = 0; i < sender->missing_waits.count; i++) {
        struct missing_wait *known = &sender->missing_waits.items[i];
        if (known->call != wait.call)
            continue;
        if (wait.after < known->before && known->after < wait.before) {
            wait.cause = known->cause;
            wait.after = MAX(wait.after, known->after);
            wait.next = known->before < wait.before ? known->next : wait.next;
            wait.before = MIN(wait.before, known->before);
        }
        return *known = wait;
    }
    list_add(&sender->missing_waits, wait);
    return wait;
}

static void suggest_call(struct finding *finding, const char *call, const char *where,
                         const struct call_site *call_site) {
    struct origin line = line_of(call_site);
    g_autofree char *file = g_path_get_basename(line.file);
    finding_set_help(finding, "call %s %s line %u of %s", call, where, line.line, file);
}

void race_help_suggest_wait(struct sanitizer *sanitizer, struct finding *finding,
                            const struct race *race, const struct handover *handover) {
    const struct access *transfer = race->earlier;
    struct wait_call wait = wait_for(transfer, race->earlier_effect);
    if (!wait.call) {
        finding_set_help(finding, "no wait covers a posted transfer's arrival: send it non-posted, "
                                  "or follow it with a flag on the same path");
        return;
    }
    g_autofree char *call = format_call(wait, transfer);
    struct thread_state *sender = &sanitizer->threads[transfer->moment.agent];
    /* Only the sender can wait for its transfer, so a line of another RISC is no place for it. */
    if (!handover && race->later->moment.agent != transfer->moment.agent) {
        finding->cause = race_help_cause(call, transfer->call_site);
        suggest_call(finding, call, "after", transfer->call_site);
        return;
    }
    struct missing_wait missing = note_missing(
        sender,
        (struct missing_wait){.call = g_intern_string(call),
                              .after = transfer->start,
                              .before = handover ? handover->time : race->later->start,
                              .next = handover ? handover->call_site : race->later->call_site});
    finding->cause = missing.cause;
    suggest_call(finding, call, "before", missing.next);
}

/* Whether the access's agent pushes or pops a buffer that holds the bytes. */
static bool uses_buffer(const struct sanitizer *sanitizer, const struct access *access,
                        struct range range) {
    const struct thread_state *thread = &sanitizer->threads[access->moment.agent];
    return handover_of_buffer(thread, range, ACTION_CB_PUSH, 0) ||
           handover_of_buffer(thread, range, ACTION_CB_POP, 0);
}

static bool is_queued(const struct access *access) {
    return access->action == ACTION_UNPACK || access->action == ACTION_PACK;
}

static bool is_by_maths_risc(const struct access *access) {
    const struct kernel *kernel = call_site_agent(access->call_site)->kernel;
    return kernel && kernel->risc == RISC_TRISC1;
}

/* NULL unless the cause is that a compute kernel's lines do not run in their order. */
static const char *help_for_compute(const struct access *one, const struct access *other) {
    if (is_queued(one) && is_queued(other))
        return "unpack a packed tile only after its cb_push_back() and a cb_wait_front(), and pack "
               "over an unpacked one only in the same section, or after its pop and a reserve";
    if (one->call_site->agent == other->call_site->agent && (is_queued(one) || is_queued(other)))
        return "a TRISC runs ahead of its unpacks and packs: call tensix_sync() between the two";
    if (is_by_maths_risc(one) || is_by_maths_risc(other))
        return "no buffer call waits for the maths thread: have it and the thread that pushes or "
               "pops the page exchange a word by mailbox";
    return NULL;
}

const char *race_help_for_unordered(const struct sanitizer *sanitizer, const struct race *race) {
    const struct access *earlier = race->earlier, *later = race->later;
    struct range byte = {race->range.node, race->range.address, 1};
    if (signals_within(sanitizer, byte))
        return "change the word only between seeing the peer's last update and letting it make "
               "the next";
    if (help_for_compute(earlier, later))
        return help_for_compute(earlier, later);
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
