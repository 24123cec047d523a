#include "firmware/hart.h"

#include "firmware/icount.h"
#include "firmware/machine.h"

_Noreturn void hart_start(struct thread *thread);

static void use_memory(struct thread *thread, const struct private_memory *memory) {
    thread->port = memory->port;
    thread->local_ram = memory->local_ram;
}

static PER_TRANSFER void make_resident(struct thread *thread) {
    const struct launch_window *window = thread->risc->window;
    uint32_t resident = *(const volatile uint32_t *)&window->resident;
    if (resident == thread->agent)
        return;
    if (resident != NO_AGENT)
        use_memory(threads[resident], &threads[resident]->risc->own);
    use_memory(thread, &window->memory);
    ring_doorbell(DOORBELL_WINDOW);
}

/* A RISC that a fault has stopped may leave accesses in the plugin's log. */
static PER_TRANSFER void set_running(struct thread *thread) {
    running = thread;
    mailbox->running = thread->agent;
    mailbox->pending_at = 0;
    if (thread->risc->window)
        make_resident(thread);
}

void hart_run_first(struct thread *first) {
    set_running(first);
    interrupt_hart(ACLINT_PHYSICAL, first->hart);
}

/* From start.S, when the first turn of any of the hart's threads comes. */
ENTRY_POINT _Noreturn void hart_start(struct thread *thread) {
    if (thread->context.counting)
        icount_after_wake();
    thread_start(thread);
}

/* The interrupt that wakes a hart is the one that preempts a thread, so it is masked meanwhile. */
static void wake_and_sleep(const struct thread *thread, struct thread *next) {
    csr_clear(sstatus, STATUS_SIE);
    if (unlikely(thread->context.counting))
        icount_before_wake();
    set_running(next);
    interrupt_hart(ACLINT_MAPPED, next->hart);
    do {
        wait_for_interrupt();
        csr_clear(sip, INTERRUPT_SOFTWARE);
    } while (running->hart != thread->hart);
    if (unlikely(thread->context.counting))
        icount_after_wake();
    csr_set(sstatus, STATUS_SIE);
}

PER_TRANSFER void hart_switch(struct thread *thread, struct thread *next) {
    if (next->hart == thread->hart)
        set_running(next);
    else
        wake_and_sleep(thread, next);
    if (running != thread) /* the hart may have been woken for another of its threads */
        context_switch(&thread->context, &running->context);
}
