#include "firmware/preempt.h"

#include "firmware/events.h"
#include "firmware/fault.h"
#include "firmware/loop.h"
#include "firmware/run_ahead.h"
#include "firmware/scheduler.h"
#include "firmware/wait.h"
#include "firmware/watchdog.h"

enum {
    /* A poll takes as long as this many instructions, and counts as such against the budget. */
    POLL_COST = 1000,
    POLLS_BEFORE_SLEEP = 16,
    TICKS_PER_SLICE = 2,
    NATIVE_COST_PER_HEARTBEAT = 250 * MILLION,
    MILLIONS_BETWEEN_SITES = 50,
    FIRST_KEPT_REGISTER =
        REGISTER_T2, /* those below it hold the pc, ra and the HAL's own temporaries */
};

static uint64_t accounted_until;
static uint64_t native_cost;

static uint32_t hash_words(uint32_t hash, const uint32_t *words, const uint32_t *end) {
    for (; words < end; words++)
        hash = ((hash << 5 | hash >> 27) ^ *words) * 0x9E3779B1U;
    return hash;
}

/* Leaves out the pc, since the watchdog finds a loop at any of its instructions. */
static uint32_t hash_state(const struct thread *thread) {
    const uint32_t *registers = thread->context.registers;
    uint32_t sp = registers[REGISTER_SP] & -sizeof(uint32_t);
    uint32_t hash = hash_words(sp, registers + FIRST_KEPT_REGISTER, registers + REGISTER_COUNT);
    if (sp < CRADLE_LOCAL_RAM_BASE)
        return hash;
    return hash_words(hash, (const uint32_t *)sp, (const uint32_t *)local_ram_end(thread));
}

static bool state_repeats(struct thread *thread) {
    uint32_t hash = hash_state(thread);
    for (uint32_t i = 0; i < thread->spin_sample_count && i < SPIN_SAMPLES; i++) {
        if (thread->spin_samples[i] == hash)
            return true;
    }
    thread->spin_samples[thread->spin_sample_count++ % SPIN_SAMPLES] = hash;
    scheduler_note_progress();
    return false;
}

static uint32_t site_of(const struct thread *thread) {
    return thread->state >= THREAD_EXITED ? SITE_ENDED : thread->site;
}

/* The sites cost something for each RISC, and ticks may be close together. */
static void send_heartbeat(uint64_t now) {
    static uint32_t sites[MAX_RISCS];
    static uint32_t millions_at_sites;
    struct progress_event progress = {.riscs_done = scheduler_retired_count(),
                                      .millions = (uint32_t)((now + native_cost) / MILLION)};
    progress.has_sites = progress.millions - millions_at_sites >= MILLIONS_BETWEEN_SITES;
    uint32_t count = progress.has_sites ? launch->risc_count : 0;
    for (uint32_t i = 0; i < count; i++)
        sites[i] = site_of(threads[i]);
    if (progress.has_sites)
        millions_at_sites = progress.millions;
    events_send(EVENT_PROGRESS, NO_AGENT, 0, &progress, sizeof progress, sites,
                count * sizeof *sites);
    events_flush();
}

/* The whole quantum goes to whoever is running at its end, which is fair in the long run. */
static void account_for_tick(struct thread *thread) {
    uint64_t now = watchdog_time();
    send_heartbeat(now);
    run_ahead_charge(thread, now - accounted_until);
    accounted_until = now;
}

/* The watchdog's ticks, which count instructions, would be too far apart for a heartbeat. */
void preempt_charge_native(struct thread *thread, uint64_t cost) {
    static uint64_t cost_at_heartbeat;
    native_cost += cost;
    if (unlikely(native_cost - cost_at_heartbeat > NATIVE_COST_PER_HEARTBEAT)) {
        cost_at_heartbeat = native_cost;
        send_heartbeat(watchdog_time());
    }
    run_ahead_charge(thread, cost);
}

void preempt_discount(uint64_t instructions) {
    accounted_until += instructions;
}

static void yield(struct thread *thread, enum thread_state state) {
    if (logging())
        events_mark(EVENT_YIELD, thread->agent, thread->site);
    scheduler_suspend(thread, state);
}

static void preempt(struct thread *thread, enum thread_state state) {
    scheduler_land_everything(thread);
    yield(thread, state);
}

/* A RISC that counts its polls never repeats itself, but must not keep the chip from settling. */
RARE void preempt_poll(struct thread *thread) {
    run_ahead_charge(thread, POLL_COST);
    bool landed = noc_land_polled(thread);
    bool idle = (state_repeats(thread) && !landed) || ++thread->polls % POLLS_BEFORE_SLEEP == 0;
    yield(thread, idle ? THREAD_SPINNING : THREAD_READY);
}

static void check_cached_poll(struct thread *thread) {
    uint32_t address;
    if (thread->port->caches_l1 && loop_polls_cache(thread, &address))
        fault_here(thread, FAULT_CACHED_POLL, DETAIL(address));
}

RARE void preempt_if_spinning(struct thread *thread) {
    check_cached_poll(thread);
    if (state_repeats(thread))
        preempt(thread, THREAD_SPINNING);
}

RARE void preempt_after_polled_load(struct thread *thread) {
    thread->activity++;
    if (++thread->loads_polled % POLLS_BEFORE_SLEEP != 0)
        return;
    run_ahead_charge(thread, POLL_COST);
    check_cached_poll(thread);
    state_repeats(thread);
    preempt(thread, THREAD_SPINNING);
}

/* Whether the RISC has done, or been sent, anything since it was last interrupted. */
static bool has_new_activity(struct thread *thread) {
    uint32_t activity = 1 + thread->activity + thread->core->arrivals;
    bool moved = activity != thread->activity_when_interrupted;
    thread->activity_when_interrupted = activity;
    return moved;
}

/* Where waiting by hand gets somewhere, more will follow, so the watchdog then comes sooner. */
RARE void preempt_interrupted(struct thread *thread) {
    watchdog_ticked();
    account_for_tick(thread);
    check_cached_poll(thread);
    enum loop loop = loop_classify(thread);
    if (loop == LOOP_STUCK || (loop == LOOP_POLLS && has_new_activity(thread)))
        watchdog_shorten_quantum();
    else
        watchdog_lengthen_quantum();

    if (loop == LOOP_STUCK) {
        scheduler_land_everything(thread);
        wait_until_over(thread, (struct sync_call){.call = CRADLE_CALL_YIELD});
    } else {
        preempt(thread,
                state_repeats(thread) || loop == LOOP_POLLS ? THREAD_SPINNING : THREAD_READY);
    }
}

RARE void preempt_after_tick(struct thread *thread) {
    account_for_tick(thread);
    watchdog_lengthen_quantum();
    if (++thread->slice_ticks >= TICKS_PER_SLICE)
        preempt(thread, THREAD_READY);
}
