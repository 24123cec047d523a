#include "firmware/finish.h"

#include "firmware/cb.h"
#include "firmware/cb_queue.h"
#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/stand_in.h"
#include "firmware/wait.h"

static bool has_ended(const struct thread *thread) {
    return thread->state == THREAD_EXITED || thread->state == THREAD_FAULTED;
}

static void for_each_core(void (*report)(const struct core *core)) {
    for (uint32_t node = 0; node < CRADLE_MAX_CORES; node++) {
        if (cores[node])
            report(cores[node]);
    }
}

static uint32_t count_in_state(enum thread_state state) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < launch->risc_count; i++)
        count += threads[i]->state == state;
    return count;
}

/* The deeper of two marks: the lowest word written, and the lowest sp that the engine saw. */
static uint32_t stack_bytes(const struct thread *thread) {
    const uint32_t *word = (const uint32_t *)thread->local_ram;
    uint32_t lowest = CRADLE_LOCAL_RAM_BASE;
    if (thread->lowest_sp == 0)
        return 0; /* it never ran */
    for (; lowest < thread->lowest_sp && *word == CRADLE_POISON; word++)
        lowest += sizeof *word;
    return thread->risc->image->data_address - lowest;
}

static void send_summaries(void) {
    for (uint32_t i = 0; i < launch->risc_count; i++) {
        const struct thread *thread = threads[i];
        const struct summary_event summary = {
            .outcome = thread->state == THREAD_EXITED    ? RISC_EXITED
                       : thread->state == THREAD_FAULTED ? RISC_FAULTED
                                                         : RISC_UNFINISHED,
            .instructions_low = (uint32_t)thread->instructions,
            .instructions_high = (uint32_t)(thread->instructions >> 32),
            .stack_bytes = stack_bytes(thread),
        };
        SEND(EVENT_SUMMARY, i, 0, &summary);
    }
}

static void send_cb_states(const struct core *core) {
    for (uint32_t index = 0; index < CRADLE_MAX_CBS; index++) {
        const struct cb_counters *cb = &core->cbs[index];
        const struct cb_state_event state = {
            .core = core->node,
            .index = index,
            .pushed = cb->pushed,
            .popped = cb->popped,
            .producer = cb->producer,
            .consumer = cb->consumer,
        };
        if (cb->producer != NO_AGENT || cb->consumer != NO_AGENT)
            SEND(EVENT_CB_STATE, NO_AGENT, 0, &state);
    }
}

static void report_hang(void) {
    const struct thread *first = NULL;
    for_each_core(send_cb_states);
    send_summaries();
    for (uint32_t i = 0; i < launch->risc_count; i++) {
        if (threads[i]->state == THREAD_WAITING)
            wait_report(threads[i]);
        else if (threads[i]->state == THREAD_SPINNING)
            fault_report(threads[i], FAULT_SPINS, NO_DETAIL);
        if (!first && !has_ended(threads[i]))
            first = threads[i];
    }
    events_flush();
    debugger_stop(first ? first->agent : NO_AGENT);
}

static void report_buffers(void) {
    stand_ins_report_leftovers();
    for_each_core(cb_report_never_popped);
}

/* Once a fault has stopped one RISC, it is expected that others are stuck. */
RARE _Noreturn void finish_launch(void) {
    bool all_exited = count_in_state(THREAD_EXITED) == launch->risc_count;
    for_each_core(cb_queue_report_overruns);
    if (all_exited || count_in_state(THREAD_FAULTED) > 0)
        send_summaries();
    else
        report_hang();
    if (all_exited)
        report_buffers();
    events_close();
}

RARE _Noreturn void finish_out_of_instructions(struct thread *thread) {
    send_summaries();
    if (count_in_state(THREAD_FAULTED) == 0) {
        fault_report(thread, FAULT_OUT_OF_INSTRUCTIONS, NO_DETAIL);
        events_flush();
        debugger_stop(thread->agent);
    }
    events_close();
}
