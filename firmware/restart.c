#include "firmware/restart.h"

#include "firmware/machine.h"

/*
 * In units of time. QEMU ends the running hart's turn every 100 ms of the guest's clock, and counts
 * those anew whenever all harts have slept. That can move a tick by some instructions, so they all
 * sleep only until such a moment, and every launch begins equally long after one.
 */
enum {
    TURN_PERIOD = 1000000,
    LAUNCH_BEGINS = 200, /* all harts have booted by then */
    NOTICE = 10,         /* that store_on_time() needs */
};
#define NEVER (UINT64_C(1) << 48 | UINT32_MAX)

ENTRY_POINT volatile uint32_t harts_reported;
ENTRY_POINT volatile uint32_t launch_is_over;

void await_boot(void);

_Noreturn void firmware_give_up(void);

/* In start.S. */
_Noreturn void await_next_launch(void);
void store_on_time(uint32_t time, volatile uint32_t *timer_register, const uint64_t *value);

/* Each other hart runs until it sleeps, and QEMU shares out the time anew. */
static void let_others_run(void) {
    csr_write(mie, INTERRUPT_SOFTWARE);
    csr_set(mip, INTERRUPT_SOFTWARE);
    wait_for_interrupt();
    csr_clear(mip, INTERRUPT_SOFTWARE);
}

/* A hart that was still booting would add its instructions to some kernel's count. */
static void await_reports(uint32_t hart_count) {
    do
        let_others_run();
    while (FIRST_RISC_HART + harts_reported < hart_count);
}

ENTRY_POINT void await_boot(void) {
    await_reports(launch->machine_harts);
}

static volatile uint32_t *timer_of(uint32_t hart_id) {
    return aclint(ACLINT_PHYSICAL, ACLINT_TIMECMP) + 2 * hart_id;
}

static void stop_timers(void) {
    for (uint32_t hart_id = WATCHDOG_HART; hart_id <= FIRST_RISC_HART; hart_id++) {
        timer_of(hart_id)[1] = (uint32_t)(NEVER >> 32);
        timer_of(hart_id)[0] = (uint32_t)NEVER;
    }
}

void restart_set_clock(void) {
    static const uint64_t begins = LAUNCH_BEGINS;
    stop_timers();
    uint64_t now = read_time(ACLINT_PHYSICAL);
    store_on_time((uint32_t)(now - now % TURN_PERIOD + LAUNCH_BEGINS),
                  aclint(ACLINT_PHYSICAL, ACLINT_TIME), &begins);
    let_others_run();
}

RARE _Noreturn void restart_request(void) {
    csr_clear(sstatus, STATUS_SIE);
    launch_is_over = true;
    aclint(ACLINT_MAPPED, ACLINT_MSIP)[WATCHDOG_HART] = 1;
    for (;;) {
        wait_for_interrupt();
        csr_clear(sip, INTERRUPT_SOFTWARE);
    }
}

static void recall_harts(void) {
    volatile uint32_t *recall = aclint(ACLINT_PHYSICAL, ACLINT_MSIP);
    harts_reported = recall[WATCHDOG_HART] = 0;
    for (uint32_t hart_id = FIRST_RISC_HART; hart_id < launch->hart_count; hart_id++)
        recall[hart_id] = 1;
    await_reports(launch->hart_count);
}

/* With every hart asleep, QEMU moves the clock on at once. A timer keeps its store's nanosecond. */
static void sleep_until_next_period(void) {
    uint64_t earliest = read_time(ACLINT_PHYSICAL) + 2 * NOTICE;
    uint64_t due = earliest - earliest % TURN_PERIOD + TURN_PERIOD;
    store_on_time(csr_read(time) + NOTICE, timer_of(WATCHDOG_HART), &due);
    csr_write(mie, INTERRUPT_MACHINE_TIMER);
    wait_for_interrupt();
}

RARE _Noreturn void restart(void) {
    if (!launch_is_over)
        firmware_give_up(); /* a stray store has hit the interrupt controller */
    stop_timers();
    recall_harts();
    sleep_until_next_period();
    ring_doorbell(DOORBELL_IDLE);
    await_next_launch();
}
