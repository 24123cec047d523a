#include "firmware/scheduler.h"

#include "firmware/chance.h"
#include "firmware/finish.h"
#include "firmware/hart_set.h"
#include "firmware/machine.h"
#include "firmware/meter.h"
#include "firmware/stand_in.h"
#include "firmware/wait.h"

enum {
    /* Spinning is a guess. It counts as certain after this many more turns that change nothing. */
    FUTILE_TURNS = 64,
    MOST_SKIPPED = 3,
};

static struct hart_set ready, spinning, holding_writes, holding_reads;
static uint32_t futile_turns;
static uint32_t retired_count;

static void make_ready(struct hart *hart) {
    hart->state = HART_READY;
    hart_set_add(&ready, hart->agent);
    hart_set_remove(&spinning, hart->agent);
}

void scheduler_note_progress(void) {
    futile_turns = 0;
}

uint32_t scheduler_retired_count(void) {
    return retired_count;
}

static void wake_waiters(struct core *core) {
    for (uint32_t i = 0; i < core->hart_count; i++) {
        struct hart *hart = core->harts[i];
        if (hart->state == HART_WAITING && wait_is_over(hart))
            make_ready(hart);
    }
}

void scheduler_recheck(struct core *core) {
    wake_waiters(core);
    for (uint32_t i = 0; i < core->hart_count; i++) {
        if (core->harts[i]->state == HART_SPINNING)
            make_ready(core->harts[i]);
    }
}

static bool land_all_of(struct hart_set *holders, void (*land)(struct hart *)) {
    bool any = false;
    for (struct hart *hart; (hart = hart_set_take(holders)); any = true)
        land(hart);
    return any;
}

void scheduler_land_everything(struct hart *hart) {
    hart_set_add(&holding_writes, hart->agent);
    hart_set_add(&holding_reads, hart->agent);
    land_all_of(&holding_writes, noc_land_writes);
    land_all_of(&holding_reads, noc_land_reads);
}

static bool retry_spinners(void) {
    if (!hart_set_from(&spinning, 0) || futile_turns >= FUTILE_TURNS)
        return false;
    for (struct hart *hart; (hart = hart_set_take(&spinning)); futile_turns++)
        make_ready(hart);
    return true;
}

/* Takes the smallest step that might let somebody go on. Reads are held back the longest. */
static bool stir(void) {
    return land_all_of(&holding_writes, noc_land_writes) ||
           land_all_of(&holding_reads, noc_land_reads) || retry_spinners();
}

static struct hart *ready_after(uint32_t agent) {
    struct hart *hart = hart_set_from(&ready, agent + 1);
    return hart ? hart : hart_set_from(&ready, 0);
}

static struct hart *choose_next(const struct hart *last) {
    struct hart *next;
    while (!(next = ready_after(last->agent))) {
        if (!stir())
            finish_launch();
    }
    for (uint32_t skips = chance_below(MOST_SKIPPED + 1); skips > 0; skips--)
        next = ready_after(next->agent);
    hart_set_remove(&ready, next->agent);
    return next;
}

/* The interrupt that wakes a hart is the one that preempts it, so it is masked meanwhile. */
static void hand_over(const struct hart *hart, struct hart *next) {
    csr_clear(sstatus, STATUS_SIE);
    if (unlikely(hart->context.counting))
        meter_give_turn();
    running = next;
    interrupt_hart(ACLINT_MAPPED, FIRST_RISC_HART + next->agent);
    do {
        wait_for_interrupt();
        csr_clear(sip, INTERRUPT_SOFTWARE);
    } while (running != hart);
    if (unlikely(hart->context.counting))
        meter_take_turn();
    csr_set(sstatus, STATUS_SIE);
}

static void leave_turn(struct hart *hart, enum hart_state state) {
    hart->state = state;
    if (state == HART_READY)
        hart_set_add(&ready, hart->agent);
    if (state == HART_SPINNING)
        hart_set_add(&spinning, hart->agent);
    if (hart->noc.writes.count)
        hart_set_add(&holding_writes, hart->agent);
    if (hart->noc.reads.count)
        hart_set_add(&holding_reads, hart->agent);
    if (seeded())
        stand_ins_advance(hart->core);
    /* The engine does not see the kernel's own stores, and one may have ended a wait. */
    wake_waiters(hart->core);
}

void scheduler_suspend(struct hart *hart, enum hart_state state) {
    uint32_t arrivals = hart->core->arrivals;
    leave_turn(hart, state);
    struct hart *next = choose_next(hart);
    if (next != hart)
        hand_over(hart, next);
    hart->slice_ticks = 0;
    if (hart->core->arrivals != arrivals)
        noc_note_reply(hart);
}

_Noreturn void scheduler_retire(struct hart *hart, enum hart_state state) {
    retired_count++;
    scheduler_note_progress();
    scheduler_suspend(hart, state);
    __builtin_unreachable();
}

void scheduler_start(void) {
    uint32_t first = chance_below(launch->risc_count);
    for (uint32_t i = 0; i < launch->risc_count; i++) {
        if (i != first)
            make_ready(harts[i]);
    }
    running = harts[first];
    interrupt_hart(ACLINT_PHYSICAL, FIRST_RISC_HART + first);
}
