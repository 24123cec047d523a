#include "firmware/run_ahead.h"

#include "firmware/address_space.h"
#include "firmware/finish.h"
#include "firmware/loop.h"

enum {
    REVIEWS_PER_BUDGET = 32,
    MOST_TRIES = 3, /* a RISC that only now starts will read its arguments from L1 */
};

struct core *core_ahead;

static struct {
    uint64_t time_before[RISCS_PER_CORE];
    uint64_t refunded;
    uint32_t tries_left;
    bool never_ends;
} ahead;

static uint64_t chip_time;
static uint64_t last_review;
static uint64_t pause; /* before the next review, beyond the usual */

static uint64_t risc_budget(void) {
    return (uint64_t)launch->risc_budget * MILLION;
}

/* The core has one hart, which is this one. */
static void watch_l1(void) {
    address_space_forget_accesses(core_ahead);
    __asm__ volatile("sfence.vma" : : : "memory");
}

static void start(const struct thread *thread) {
    core_ahead = thread->core;
    ahead = (typeof(ahead)){.tries_left = MOST_TRIES};
    for (uint32_t i = 0; i < core_ahead->thread_count; i++)
        ahead.time_before[i] = core_ahead->threads[i]->time_used;
    watch_l1();
}

static void refund(void) {
    for (uint32_t i = 0; i < core_ahead->thread_count; i++) {
        struct thread *thread = core_ahead->threads[i];
        uint64_t time_ahead = thread->time_used - ahead.time_before[i];
        thread->time_used -= time_ahead;
        chip_time -= time_ahead;
        ahead.refunded += time_ahead;
    }
    last_review = chip_time;
}

static bool has_exited(const struct core *core) {
    for (uint32_t i = 0; i < core->thread_count; i++) {
        if (core->threads[i]->state != THREAD_EXITED)
            return false;
    }
    return true;
}

/* The pauses grow, so that refunds stay a small part of the time, and the budgets still run out. */
RARE void run_ahead_stop(void) {
    static uint32_t long_refunds;
    if (!ahead.never_ends && !has_exited(core_ahead))
        refund();
    long_refunds += ahead.refunded > risc_budget() / REVIEWS_PER_BUDGET;
    pause = ahead.refunded * long_refunds;
    core_ahead = NULL;
}

bool run_ahead_may_go_on(void) {
    return ahead.never_ends || ahead.tries_left > 0;
}

static bool never_ends(void) {
    for (uint32_t i = 0; i < core_ahead->thread_count && !ahead.never_ends; i++) {
        const struct thread *thread = core_ahead->threads[i];
        ahead.never_ends = thread->state < THREAD_EXITED && loop_has_no_exit(thread);
    }
    return ahead.never_ends;
}

RARE void run_ahead_review_poll(void) {
    if (ahead.tries_left > 0 && !never_ends())
        ahead.tries_left = 0;
}

static void review_core_ahead(void) {
    if (never_ends() || (ahead.tries_left > 0 && !address_space_has_accesses(core_ahead)))
        return;
    refund();
    if (ahead.tries_left > 0 && --ahead.tries_left > 0)
        watch_l1();
}

static bool is_over_budget(const struct thread *thread) {
    return thread->time_used > risc_budget() || chip_time > (uint64_t)launch->chip_budget * MILLION;
}

RARE static void review(struct thread *thread) {
    last_review = chip_time;
    pause = 0;
    if (core_ahead)
        review_core_ahead();
    else if (thread->core->thread_count < launch->risc_count)
        start(thread);
    if (is_over_budget(thread))
        finish_out_of_instructions(thread);
}

void run_ahead_charge(struct thread *thread, uint64_t instructions) {
    thread->time_used += instructions;
    chip_time += instructions;
    if (unlikely(chip_time - last_review > risc_budget() / REVIEWS_PER_BUDGET + pause ||
                 is_over_budget(thread)))
        review(thread);
}
