#include "firmware/scheduler.h"

#include "firmware/finish.h"
#include "firmware/hart.h"
#include "firmware/random.h"
#include "firmware/run_ahead.h"
#include "firmware/stand_in.h"
#include "firmware/tensix.h"
#include "firmware/thread_set.h"
#include "firmware/wait.h"

enum {
    /* Spinning is a guess. It counts as certain after this many more turns that change nothing. */
    MOST_IDLE_TURNS = 64,
    MOST_SKIPPED = 3,
    MOST_TURNS_IN_A_HART = 256, /* in a row, so that no core can starve the others */
};

static struct thread_set ready, spinning, holding_writes, holding_reads;
static uint32_t idle_turns;
static uint32_t retired_count;

static void make_ready(struct thread *thread) {
    thread->state = THREAD_READY;
    thread_set_add(&ready, thread->agent);
    thread_set_remove(&spinning, thread->agent);
}

void scheduler_note_progress(void) {
    idle_turns = 0;
}

uint32_t scheduler_retired_count(void) {
    return retired_count;
}

static void wake_waiters(struct core *core) {
    for (uint32_t i = 0; i < core->thread_count; i++) {
        struct thread *thread = core->threads[i];
        if (thread->state == THREAD_WAITING && wait_is_over(thread))
            make_ready(thread);
    }
}

void scheduler_recheck(struct core *core) {
    wake_waiters(core);
    for (uint32_t i = 0; i < core->thread_count; i++) {
        if (core->threads[i]->state == THREAD_SPINNING)
            make_ready(core->threads[i]);
    }
}

static bool land_all_of(struct thread_set *holders, void (*land)(struct thread *)) {
    bool any = false;
    for (struct thread *thread; (thread = thread_set_take(holders)); any = true)
        land(thread);
    return any;
}

void scheduler_land_everything(struct thread *thread) {
    thread_set_add(&holding_writes, thread->agent);
    thread_set_add(&holding_reads, thread->agent);
    land_all_of(&holding_writes, noc_land_writes);
    land_all_of(&holding_reads, noc_land_reads);
}

static bool retry_spinners(void) {
    if (!thread_set_from(&spinning, 0) || idle_turns >= MOST_IDLE_TURNS)
        return false;
    for (struct thread *thread; (thread = thread_set_take(&spinning)); idle_turns++)
        make_ready(thread);
    return true;
}

RARE static bool end_needless_waits(void) {
    bool any = false;
    for (uint32_t i = 0; i < launch->risc_count; i++) {
        if (threads[i]->state != THREAD_WAITING || !threads[i]->may_give_up)
            continue;
        threads[i]->wait.amount = UINT32_MAX;
        make_ready(threads[i]);
        any = true;
    }
    return any;
}

/* Takes the smallest step that might let somebody go on. Reads are held back the longest. */
static bool force_progress(void) {
    return land_all_of(&holding_writes, noc_land_writes) ||
           land_all_of(&holding_reads, noc_land_reads) || retry_spinners() || end_needless_waits();
}

static struct thread *ready_after(uint32_t agent) {
    struct thread *thread = thread_set_from(&ready, agent + 1);
    return thread ? thread : thread_set_from(&ready, 0);
}

/* The next in a circle. Its core's tiles and tables are still in the host's caches. */
static struct thread *ready_in_same_hart(const struct thread *last) {
    const struct core *core = last->core;
    uint32_t position = last->agent - core->threads[0]->agent;
    for (uint32_t i = 0; i < core->thread_count; i++) {
        position = position + 1 < core->thread_count ? position + 1 : 0;
        struct thread *thread = core->threads[position];
        if (thread_set_has(&ready, thread->agent))
            return thread;
    }
    return NULL;
}

static struct thread *next_in_order(const struct thread *last, bool waits) {
    static uint32_t turns_in_hart;
    struct thread *next = NULL;
    if (waits && last->risc->window && turns_in_hart++ < MOST_TURNS_IN_A_HART)
        next = ready_in_same_hart(last);
    while (!next && !(next = ready_after(last->agent))) {
        if (!force_progress())
            finish_launch();
    }
    if (next->hart != last->hart)
        turns_in_hart = 0;
    return next;
}

static struct thread *ready_in_same_core(const struct thread *last) {
    struct thread *next = thread_set_from(&ready, last->agent + 1);
    if (!next || next->core != last->core)
        next = thread_set_from(&ready, last->core->threads[0]->agent);
    return next && next->core == last->core ? next : NULL;
}

/* Its RISCs seem to spin if their registers repeat, though they may be handing on pages. */
RARE static struct thread *next_of_core_ahead(const struct thread *last) {
    bool goes_on = run_ahead_may_go_on();
    if (goes_on && !ready_in_same_core(last) && idle_turns == 0) {
        idle_turns++;
        scheduler_recheck(last->core);
    }
    struct thread *next = goes_on ? ready_in_same_core(last) : NULL;
    if (!next)
        run_ahead_stop();
    return next;
}

static struct thread *choose_next(const struct thread *last, bool waits) {
    struct thread *next = unlikely(core_ahead) ? next_of_core_ahead(last) : NULL;
    if (likely(!next)) {
        next = next_in_order(last, waits);
        for (uint32_t skips = random_below(MOST_SKIPPED + 1); skips > 0; skips--)
            next = ready_after(next->agent);
    }
    thread_set_remove(&ready, next->agent);
    return next;
}

static void leave_turn(struct thread *thread, enum thread_state state) {
    if (thread->tensix)
        tensix_run(thread);
    thread->state = state;
    if (state == THREAD_READY)
        thread_set_add(&ready, thread->agent);
    if (state == THREAD_SPINNING)
        thread_set_add(&spinning, thread->agent);
    if (thread->noc.writes.count)
        thread_set_add(&holding_writes, thread->agent);
    if (thread->noc.reads.count)
        thread_set_add(&holding_reads, thread->agent);
    if (seeded())
        stand_ins_advance(thread->core);
    /* The engine does not see the kernel's own stores, and one may have ended a wait. */
    wake_waiters(thread->core);
}

OWN_PAGE void scheduler_suspend(struct thread *thread, enum thread_state state) {
    uint32_t arrivals = thread->core->arrivals;
    leave_turn(thread, state);
    struct thread *next = choose_next(thread, state == THREAD_WAITING);
    if (next != thread)
        hart_switch(thread, next);
    thread->slice_ticks = 0;
    if (thread->core->arrivals != arrivals)
        noc_note_reply(thread);
}

_Noreturn void scheduler_retire(struct thread *thread, enum thread_state state) {
    retired_count++;
    scheduler_note_progress();
    scheduler_suspend(thread, state);
    __builtin_unreachable();
}

void scheduler_start(void) {
    uint32_t first = random_below(launch->risc_count);
    for (uint32_t i = 0; i < launch->risc_count; i++) {
        if (i != first)
            make_ready(threads[i]);
    }
    hart_run_first(threads[first]);
}
