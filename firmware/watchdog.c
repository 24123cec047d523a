#include "firmware/watchdog.h"

#include "firmware/machine.h"

/* In instructions. What a tick costs QEMU grows with the number of harts. */
enum {
    LONG_QUANTUM = 50000000,
    SHORT_QUANTUM = 20000,
    SHORT_QUANTUM_PER_RISC = 2000,
    RELAXATION = 4,
};

/* A kernel runs through at most three ticks before one interrupts it. */
enum { TIMED_TICKS = 4 };

struct timed_tick {
    uint32_t began_at;
    uint32_t ended_at;
};

extern const uint32_t watchdog_untimed;

/* Written by the watchdog. */
static volatile uint32_t ticks;
static volatile struct timed_tick timed_ticks[TIMED_TICKS];
static uint64_t start_time;

/* Written by the engine. */
static volatile uint32_t calls;
static volatile uint32_t quantum = LONG_QUANTUM;

volatile struct timed_tick *watchdog_tick(void);

static uint64_t read_time(enum aclint_view view) {
    const volatile uint32_t *time = aclint(view, ACLINT_TIME);
    uint32_t high, low;
    do {
        high = time[1];
        low = time[0];
    } while (high != time[1]);
    return (uint64_t)high << 32 | low;
}

static void arm(enum aclint_view view) {
    uint64_t due = read_time(view) + quantum / INSTRUCTIONS_PER_TIME_UNIT;
    volatile uint32_t *compare = aclint(view, ACLINT_TIMECMP);
    compare[0] = (uint32_t)due;
    if (compare[1] != due >> 32)
        compare[1] = (uint32_t)(due >> 32);
}

void watchdog_start(void) {
    start_time = read_time(ACLINT_PHYSICAL);
    arm(ACLINT_PHYSICAL);
    csr_write(mie, INTERRUPT_MACHINE_TIMER);
}

ENTRY_POINT volatile struct timed_tick *watchdog_tick(void) {
    static uint32_t calls_before;
    if (calls == calls_before)
        interrupt_hart(ACLINT_PHYSICAL, FIRST_RISC_HART + running->agent);
    calls_before = calls;
    arm(ACLINT_PHYSICAL);
    return &timed_ticks[ticks++ % TIMED_TICKS];
}

void watchdog_note_call(void) {
    calls++;
}

bool watchdog_ticked(void) {
    static uint32_t ticks_seen;
    if (likely(ticks == ticks_seen))
        return false;
    ticks_seen = ticks;
    return true;
}

void watchdog_hurry(void) {
    uint32_t shortest = SHORT_QUANTUM + SHORT_QUANTUM_PER_RISC * launch->risc_count;
    if (quantum != shortest) {
        quantum = shortest;
        arm(ACLINT_MAPPED);
    }
}

void watchdog_relax(void) {
    quantum = quantum < LONG_QUANTUM / RELAXATION ? quantum * RELAXATION : LONG_QUANTUM;
}

uint64_t watchdog_time(void) {
    return (read_time(ACLINT_MAPPED) - start_time) * INSTRUCTIONS_PER_TIME_UNIT;
}

uint32_t watchdog_share(uint32_t from, uint32_t to) {
    uint32_t share = 0;
    for (uint32_t i = 0; i < TIMED_TICKS && i < ticks; i++) {
        const volatile struct timed_tick *tick = &timed_ticks[i];
        if (tick->began_at - from < to - from)
            share += tick->ended_at - tick->began_at + watchdog_untimed;
    }
    return share;
}
