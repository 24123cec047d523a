/* The messages for faults other than a transfer's: calls, traps, and what is left at the end. */
#include "abi/memory_map.h"
#include "host/analysis/faults/explain.h"
#include "host/base/text.h"
#include "host/report/consequences.h"

void explain_pending(const struct fault_context *context, struct finding *finding) {
    uint32_t fault = context->event->fault, noc = context->detail[0], count = context->detail[1];
    const char *noun = fault == FAULT_OPEN_READS    ? "read"
                       : fault == FAULT_OPEN_WRITES ? "write"
                                                    : "increment";
    finding_set_message(finding, "the kernel returns without waiting for %u %s%s on NOC %u", count,
                        noun, text_plural(count), noc);
}

void explain_unacknowledged(const struct fault_context *context, struct finding *finding) {
    uint32_t count = context->detail[1];
    finding_set_message(finding,
                        "the core's kernels return with %u write%s on NOC %u flushed but not "
                        "acknowledged, which can trip the watcher",
                        count, text_plural(count), context->detail[0]);
}

void explain_trid_left(const struct fault_context *context, struct finding *finding) {
    finding_set_message(finding,
                        "the kernel returns with transaction id %u set on NOC %u, where it will "
                        "tag the next program's requests",
                        context->detail[2], context->detail[0]);
}

void explain_never_popped(const struct fault_context *context, struct finding *finding) {
    uint32_t pages = context->detail[1];
    finding_set_message(finding, "the kernel waits for %u page%s of CB %u that nobody pops", pages,
                        text_plural(pages), context->detail[0]);
}

void explain_foreign_noc(const struct fault_context *context, struct finding *finding) {
    if (context->event->fault == FAULT_SIBLINGS_NOC)
        finding_set_message(finding,
                            "the call uses NOC %u, which in dedicated mode is the other RISC's",
                            op_noc(context->event->request.op));
    else
        finding_set_message(finding,
                            "the wait is on NOC %u, but in dedicated mode the RISC keeps count "
                            "only of its own NOC",
                            context->detail[0]);
    finding_add_note(finding, "a barrier compares its RISC's count with a register that counts "
                              "all of the core's requests, so on a card it can hang");
}

void explain_upstream_bug(const struct fault_context *context, struct finding *finding) {
    if (context->event->fault == FAULT_SHARD_BY_COORDINATES)
        finding_set_message(finding,
                            "the coordinates are those of shard %u, but upstream's "
                            "get_shard_noc_addr() gives shard 0 for any",
                            context->detail[0]);
    else
        finding_set_message(finding,
                            "on the %s, upstream's get_l1_noc_addr() adds a DRAM bank's offset to "
                            "the address of page %u",
                            context->map->chip->board->name, context->detail[0]);
    finding_add_note(finding, "Cradle gives the right address, so a card's output would differ");
}

void explain_argument(const struct fault_context *context, struct finding *finding) {
    const struct kernel *kernel = context->agent->kernel;
    uint32_t index = context->detail[0];
    if (context->event->fault == FAULT_NO_SUCH_SEMAPHORE || !kernel) {
        finding_set_message(finding, "semaphore %u is not declared on this core", index);
        return;
    }
    bool common = context->event->fault == FAULT_NO_SUCH_COMMON_ARG;
    struct word_list given =
        common ? kernel->common_runtime_args : kernel->runtime_args.items[context->agent->position];
    finding_set_message(finding, "%sruntime argument %d is fetched, but %s has %u argument%s",
                        common ? "common " : "", (int32_t)index,
                        common ? "the kernel" : "this core", given.count, text_plural(given.count));
}

static const char *call_verb(uint32_t call) {
    switch (call) {
    case CRADLE_CALL_CB_PUSH:
        return "pushing";
    case CRADLE_CALL_CB_POP:
        return "popping";
    case CRADLE_CALL_CB_RESERVE:
    case CRADLE_CALL_CB_POLL_SPACE:
        return "reserving";
    default:
        return "waiting for";
    }
}

static char *buffer_problem(const struct fault_context *context) {
    const uint32_t *detail = context->detail;
    uint32_t capacity = detail[3];
    switch (context->event->fault) {
    case FAULT_CB_TOO_SMALL:
        return g_strdup_printf("can never succeed: it has room for %u", capacity);
    case FAULT_CB_STRADDLE:
        return g_strdup_printf("steps across its end, from page %u of %u", detail[4], capacity);
    case FAULT_CB_OVERFLOW:
        return g_strdup_printf("overfills it: it already holds %u of %u", detail[2], capacity);
    default:
        return g_strdup_printf("takes more than was pushed: it holds %u", detail[2]);
    }
}

void explain_buffer(const struct fault_context *context, struct finding *finding) {
    uint32_t fault = context->event->fault, index = context->detail[0];
    const struct cb *cb = program_cb(context->map->program, context->agent->core, index);
    if (fault == FAULT_NO_SUCH_CB || !cb) {
        finding_set_message(finding, "CB %u is not declared on this core", index);
        return;
    }
    uint32_t pages = context->detail[1];
    uint32_t call = fault == FAULT_CB_OVERFLOW    ? CRADLE_CALL_CB_PUSH
                    : fault == FAULT_CB_UNDERFLOW ? CRADLE_CALL_CB_POP
                                                  : context->detail[2];
    if (fault != FAULT_CB_TOO_SMALL)
        finding->shows[0] = condition_shared_buffer(cb);
    g_autofree char *problem = buffer_problem(context);
    finding_set_message(finding, "%s %u page%s of CB %u %s", call_verb(call), pages,
                        text_plural(pages), index, problem);
}

static void explain_stack(const struct fault_context *context, struct finding *finding) {
    uint32_t top = context->agent->image ? context->agent->image->data.address : 0;
    finding_set_message(finding, "the stack needs %u bytes, but local RAM has %u left for it",
                        top - context->detail[0], top - CRADLE_LOCAL_RAM_BASE);
}

void explain_poison(const struct fault_context *context, struct finding *finding,
                    uint32_t address) {
    if (address >> 16 != CRADLE_POISON >> 16)
        return;
    finding_add_note(finding, "the pointer seems to come from memory that was never written");
    finding->shows[0] = condition_poisoned_value(context->agent);
}

static void explain_access(const struct fault_context *context, struct finding *finding) {
    uint32_t address = context->detail[0], kind = context->detail[1];
    uint32_t l1_bytes = context->map->chip->board->l1_bytes;
    if (kind == ACCESS_FETCH) {
        finding_set_message(finding, "the RISC jumps to 0x%x, where it has no code", address);
        finding_set_help(finding,
                         "look for a bad function pointer, or an overrun of a local array");
        return;
    }
    finding_set_message(finding, "the %s 0x%x is outside L1, which ends at 0x%x, and local RAM",
                        kind == ACCESS_STORE ? "store to" : "load from", address, l1_bytes);
    finding_add_hint(finding, context->map, context->agent->core, address);
    explain_poison(context, finding, address);
}

void explain_trap(const struct fault_context *context, struct finding *finding) {
    switch (context->event->fault) {
    case FAULT_STACK_OVERFLOW:
        explain_stack(context, finding);
        break;
    case FAULT_BAD_ACCESS:
        explain_access(context, finding);
        break;
    case FAULT_ILLEGAL_INSTRUCTION:
        finding_set_message(finding, "the RISC cannot execute the instruction 0x%08x",
                            context->detail[0]);
        break;
    default:
        finding_set_message(finding, "ASSERT(%s) failed", context->note);
    }
}

void explain_cached_poll(const struct fault_context *context, struct finding *finding) {
    g_autofree char *word = address_name(context->map, context->agent->core, context->detail[0]);
    finding_set_message(finding, "the loop polls %s with the data cache on, so it sees no write",
                        word);
}

void explain_left_over(const struct fault_context *context, struct finding *finding) {
    const struct stand_in *stand_in = context->agent->stand_in;
    if (!stand_in)
        return;
    uint32_t moved = context->detail[0], held = context->detail[1];
    uint32_t pages = stand_in->pages[context->agent->position];
    g_autofree char *count =
        pages == UNCOUNTED_PAGES
            ? g_strdup_printf("%u page%s", moved, text_plural(moved))
            : g_strdup_printf("%u of its %u page%s", moved, pages, text_plural(pages));
    finding_set_message(finding, "when the kernels end, the stand-in has %s %s, and CB %u holds %u",
                        stand_in_verb_past(stand_in->verb), count, stand_in->cb, held);
}
