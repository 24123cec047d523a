#include "firmware/watchdog.h"

#include "firmware/machine.h"
#include "firmware/restart.h"

/* In instructions. What a tick costs QEMU grows with the square of the number of harts. */
enum {
    LONG_QUANTUM = 10000000,
    LONG_QUANTUM_PER_HART_SQUARED = 10000,
    SHORT_QUANTUM = 30000,
    QUANTUM_GROWTH = 2,
    /* Newer QEMUs share the time until the next timer among all harts, asleep or not. */
    SECOND_TIMER_LAG_PER_HART = 1000,
    /* A budget is charged a quantum at a time, so it must hold many. */
    QUANTA_PER_BUDGET = 16,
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
static volatile uint32_t due_at; /* the lower half of the time */
static uint64_t start_time;
static uint32_t long_quantum;

/* Written by the engine. */
static volatile uint32_t calls;
static volatile uint32_t quantum;

volatile struct timed_tick *watchdog_tick(void);

/* The upper half first: a time in the past, even for a moment, would fire the timer. */
static void set_timer(uint32_t hart_id, uint64_t due) {
    volatile uint32_t *compare = aclint(ACLINT_PHYSICAL, ACLINT_TIMECMP) + 2 * hart_id;
    if (compare[1] != due >> 32)
        compare[1] = (uint32_t)(due >> 32);
    compare[0] = (uint32_t)due;
}

static uint32_t second_timer_lag(void) {
    return SECOND_TIMER_LAG_PER_HART * launch->hart_count;
}

static uint32_t short_quantum(void) {
    return SHORT_QUANTUM + second_timer_lag();
}

/*
 * When a timer becomes the earliest, QEMU stops every hart to say so, and this one would be left
 * halfway through its tick. So a second timer follows just behind ours: it is still the earliest
 * while ours is set again, and is then moved on before it can fire.
 */
static void arm(void) {
    uint64_t due = read_time(ACLINT_PHYSICAL) + quantum / INSTRUCTIONS_PER_TIME_UNIT;
    due_at = (uint32_t)due;
    set_timer(WATCHDOG_HART, due);
    set_timer(FIRST_RISC_HART, due + second_timer_lag() / INSTRUCTIONS_PER_TIME_UNIT);
}

static uint32_t choose_long_quantum(void) {
    uint32_t harts = launch->hart_count - FIRST_RISC_HART;
    uint32_t cheap = LONG_QUANTUM + LONG_QUANTUM_PER_HART_SQUARED * harts * harts;
    uint64_t fair =
        (uint64_t)launch->risc_budget * MILLION / QUANTA_PER_BUDGET + second_timer_lag();
    return cheap < fair ? cheap : (uint32_t)fair;
}

void watchdog_start(void) {
    quantum = long_quantum = choose_long_quantum();
    start_time = read_time(ACLINT_PHYSICAL);
    arm();
    csr_write(mie, INTERRUPT_MACHINE_TIMER | INTERRUPT_MACHINE_SOFTWARE);
}

ENTRY_POINT volatile struct timed_tick *watchdog_tick(void) {
    static uint32_t calls_before;
    if (csr_read(mip) & INTERRUPT_MACHINE_SOFTWARE)
        restart();
    if (calls == calls_before)
        interrupt_hart(ACLINT_PHYSICAL, running->hart);
    calls_before = calls;
    arm();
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

bool watchdog_is_late(void) {
    return (int32_t)(csr_read(time) - due_at) >= 0;
}

void watchdog_shorten_quantum(void) {
    quantum = short_quantum();
}

void watchdog_lengthen_quantum(void) {
    quantum = quantum < long_quantum / QUANTUM_GROWTH ? quantum * QUANTUM_GROWTH : long_quantum;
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
