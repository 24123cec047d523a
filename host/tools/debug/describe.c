#include "host/tools/debug/describe.h"

#include <string.h>

#include "host/analysis/faults/wait_reason.h"
#include "host/base/text.h"

/* Where a call into the engine has its number and arguments: abi/port.h. */
enum { CALL_NUMBER = REGISTER_T1, CALL_OBJECT = REGISTER_A0, CALL_AMOUNT = REGISTER_A1 };

char *describe_risc(const struct launch_map *map, unsigned risc) {
    const struct agent *agent = &map->agents[risc];
    struct xy core = chip_logical(map->chip, agent->core);
    return g_strdup_printf("%u,%u %s", core.x, core.y,
                           risc_name(agent->kernel ? agent->kernel->risc : RISC_STAND_IN));
}

char *describe_line(const struct launch_map *map, unsigned risc, uint32_t pc) {
    g_autoptr(Place) place = place_at_sites(map, risc, &pc, 1, NULL);
    const struct frame *frame = place_frame(place, 0);
    g_autofree char *file = g_filename_display_basename(frame->file);
    return frame->line ? g_strdup_printf("%s:%u", file, frame->line) : g_steal_pointer(&file);
}

char *describe_location(const struct launch_map *map, unsigned node, uint32_t address) {
    g_autofree char *name = address_name(map, node, address);
    g_autofree char *memory = node_name(map, node);
    return g_strdup_printf("%s %s %s", name, node_is_core(node) ? "on" : "in", memory);
}

static char *describe_source(const struct launch_map *map, const struct issue_event *transfer) {
    enum cradle_request_kind kind = op_kind(transfer->op);
    if (kind == CRADLE_INCREMENT)
        return g_strdup_printf("adds %d", (int32_t)transfer->local);
    if (kind == CRADLE_INLINE_WRITE)
        return g_strdup_printf("writes the value 0x%x", transfer->local);
    g_autofree char *from =
        kind == CRADLE_READ
            ? describe_location(map, transfer->node, transfer->remote)
            : address_name(map, map->agents[transfer->event.agent].core, transfer->local);
    return g_strdup_printf("%s %u bytes from %s", kind == CRADLE_READ ? "reads" : "writes",
                           transfer->size, from);
}

char *describe_transfer(const struct launch_map *map, const struct issue_event *transfer) {
    struct node_range destination = chip_state_destination(map, transfer);
    g_autofree char *risc = describe_risc(map, transfer->event.agent);
    g_autofree char *line = describe_line(map, transfer->event.agent, transfer->event.site);
    g_autofree char *source = describe_source(map, transfer);
    g_autofree char *to = op_kind(transfer->op) == CRADLE_READ
                              ? address_name(map, destination.node, destination.address)
                              : describe_location(map, destination.node, destination.address);
    GString *text = g_string_new("");
    g_string_printf(text, "%s at %s %s to %s (NOC%u", risc, line, source, to, op_noc(transfer->op));
    if (transfer->op & CRADLE_MULTICAST)
        g_string_append(text, ", multicast");
    if (transfer->trid)
        g_string_append_printf(text, ", transaction id %u", transfer->trid);
    return g_string_free(g_string_append_c(text, ')'), false);
}

char *describe_queue(const struct launch_map *map, unsigned risc, const struct queue_state *queue) {
    if (queue->length == 0)
        return NULL;
    g_autofree char *line = describe_line(map, risc, queue->site);
    return g_strdup_printf("%s %s", line,
                           queue->wait == QUEUE_EMPTY ? "is ready" : queue_wait_text(queue->wait));
}

char *describe_memory_step(const struct launch_map *map, const struct step_event *event) {
    unsigned risc = event->event.agent;
    const struct step_memory *memory = &event->step.memory;
    g_autofree char *name = describe_risc(map, risc);
    g_autofree char *line = describe_line(map, risc, event->event.site);
    g_autofree char *place = address_name(map, map->agents[risc].core, memory->address);
    bool packs = event->step.kind == STEP_PACK;
    return g_strdup_printf("%s at %s %s %u bytes %s %s", name, line, packs ? "packs" : "unpacks",
                           memory->rows * memory->bytes, packs ? "to" : "from", place);
}

/* These three return NULL if the wait is over, and the RISC is ready to run. */
static char *describe_cb_wait(const struct chip_state *state, const struct agent *agent,
                              const uint32_t *call) {
    unsigned core = agent->core;
    const struct cb *cb = program_cb(state->map->program, core, call[CALL_OBJECT]);
    if (!cb)
        return NULL;
    const struct cb_state *buffer = &state->cbs[core][cb->index];
    uint32_t held = buffer->pushed - buffer->popped, wanted = call[CALL_AMOUNT];
    bool reserves = call[CALL_NUMBER] == CRADLE_CALL_CB_RESERVE;
    uint32_t there = reserves ? cb->total_bytes / cb->page_bytes - held : held;
    if (risc_is_trisc(agent->kernel->risc))
        there -= MIN(there, reserves ? buffer->queued_pushes : buffer->queued_pops);
    if (there >= wanted)
        return NULL;
    return g_strdup_printf("waits for %u %spage%s in CB %u, which has %u", wanted,
                           reserves ? "free " : "", text_plural(wanted), cb->index, there);
}

static char *describe_semaphore_wait(struct target *target, unsigned risc, const uint32_t *call) {
    uint32_t value = 0, wanted = call[CALL_AMOUNT];
    target_read(target, risc, call[CALL_OBJECT], &value, sizeof value);
    bool at_least = call[CALL_NUMBER] == CRADLE_CALL_SEMAPHORE_WAIT_MIN;
    if (at_least ? value >= wanted : value == wanted)
        return NULL;
    g_autofree char *name =
        address_name(target->map, target->map->agents[risc].core, call[CALL_OBJECT]);
    return g_strdup_printf("waits for %s to be %s%u; it is %u", name, at_least ? "at least " : "",
                           wanted, value);
}

static char *describe_mail_wait(const struct chip_state *state, const struct agent *agent,
                                const uint32_t *call) {
    unsigned own = risc_mailbox(agent->kernel->risc) % CRADLE_MAILBOXES;
    unsigned other = call[CALL_OBJECT] % CRADLE_MAILBOXES, unread = 0;
    if (call[CALL_NUMBER] == CRADLE_CALL_MAILBOX_READ)
        return state->mail[agent->core][other][own] > 0
                   ? NULL
                   : g_strdup_printf("waits for a word from %s", risc_name(mailbox_risc(other)));
    for (unsigned to = 0; to < CRADLE_MAILBOXES; to++)
        unread += state->mail[agent->core][own][to];
    return unread < OUTBOX_WORDS ? NULL : g_strdup("waits for its earlier words to be read");
}

static char *describe_wait(struct target *target, const struct chip_state *state, unsigned risc,
                           const uint32_t *call) {
    if (call[REGISTER_RA] != call[REGISTER_PC] + INSTRUCTION_BYTES)
        return g_strdup("waits in a loop of its own");
    switch (call[CALL_NUMBER]) {
    case CRADLE_CALL_CB_RESERVE:
    case CRADLE_CALL_CB_WAIT:
        return describe_cb_wait(state, &target->map->agents[risc], call);
    case CRADLE_CALL_MAILBOX_READ:
    case CRADLE_CALL_MAILBOX_WRITE:
        return describe_mail_wait(state, &target->map->agents[risc], call);
    case CRADLE_CALL_SEMAPHORE_WAIT:
    case CRADLE_CALL_SEMAPHORE_WAIT_MIN:
        return describe_semaphore_wait(target, risc, call);
    default:
        return NULL;
    }
}

/* Under a debugger a TRISC keeps in step with its queue, so any call may wait for that. */
static char *describe_queue_wait(struct target *target, unsigned risc, const uint32_t *call) {
    const struct queue_state *queue = target_queue(target, risc);
    if (!queue || queue->wait == QUEUE_EMPTY)
        return NULL;
    g_autofree char *first = describe_queue(target->map, risc, queue);
    return g_strdup_printf("%sin its queue, %s",
                           call[CALL_NUMBER] == CRADLE_CALL_EXIT ? "has returned; " : "", first);
}

char *describe_state(struct target *target, const struct chip_state *state, unsigned risc) {
    enum risc_activity activity = state->activities[risc];
    if (activity == ACTIVITY_EXITED || activity == ACTIVITY_FAULTED)
        return g_strdup(activity == ACTIVITY_EXITED ? "exited" : "faulted");
    if (!target_has_started(target, risc))
        return g_strdup("not started");
    uint32_t call[REGISTER_COUNT];
    if (target_in_kernel(target, risc, call))
        return g_strdup("running");
    target_get_registers(target, risc, call);
    char *wait = activity == ACTIVITY_WAITING ? describe_wait(target, state, risc, call) : NULL;
    return wait ?: describe_queue_wait(target, risc, call) ?: g_strdup(risc == target_running(target) ? "running" : "ready");
}
