#include "firmware/preempt.h"

#include "firmware/events.h"
#include "firmware/finish.h"
#include "firmware/loop.h"
#include "firmware/ring.h"
#include "firmware/scheduler.h"
#include "firmware/wait.h"
#include "firmware/watchdog.h"

enum {
    /* A poll takes as long as this many instructions, and counts as such against the budget. */
    POLL_COST = 1000,
    POLLS_BEFORE_SLEEP = 16,
    TICKS_PER_SLICE = 2,
    FIRST_KEPT_REGISTER = 7, /* those below it hold the pc, ra and the HAL's own temporaries */
};

static uint64_t chip_time_used;

static uint32_t hash_words(uint32_t hash, const uint32_t *words, const uint32_t *end) {
    for (; words < end; words++)
        hash = ((hash << 5 | hash >> 27) ^ *words) * 0x9E3779B1U;
    return hash;
}

/* Leaves out the pc, since the watchdog finds a loop at any of its instructions. */
static uint32_t hash_state(const struct hart *hart) {
    const uint32_t *registers = hart->context.registers;
    uint32_t sp = registers[REGISTER_SP] & -sizeof(uint32_t);
    uint32_t hash = hash_words(sp, registers + FIRST_KEPT_REGISTER, registers + REGISTER_COUNT);
    if (sp < CRADLE_LOCAL_RAM_BASE)
        return hash;
    return hash_words(hash, (const uint32_t *)sp, (const uint32_t *)local_ram_end());
}

static bool state_repeats(struct hart *hart) {
    uint32_t hash = hash_state(hart);
    for (uint32_t i = 0; i < hart->spin_sample_count && i < SPIN_SAMPLES; i++) {
        if (hart->spin_samples[i] == hash)
            return true;
    }
    hart->spin_samples[hart->spin_sample_count++ % SPIN_SAMPLES] = hash;
    scheduler_note_progress();
    return false;
}

static void charge(struct hart *hart, uint64_t instructions) {
    hart->time_used += instructions;
    chip_time_used += instructions;
    if (hart->time_used > (uint64_t)launch->risc_budget * MILLION ||
        chip_time_used > (uint64_t)launch->chip_budget * MILLION)
        finish_out_of_instructions(hart);
}

/* The whole quantum goes to whoever is running at its end, which is fair in the long run. */
static void account_for_tick(struct hart *hart) {
    static uint64_t accounted_until;
    uint64_t now = watchdog_time();
    const struct progress_event progress = {.riscs_done = scheduler_retired_count(),
                                            .millions = (uint32_t)(now / MILLION)};
    SEND(EVENT_PROGRESS, NO_AGENT, 0, &progress);
    events_flush();
    charge(hart, now - accounted_until);
    accounted_until = now;
}

static void yield(struct hart *hart, enum hart_state state) {
    if (logging())
        events_mark(EVENT_YIELD, hart->agent, hart->site);
    scheduler_suspend(hart, state);
}

static void take_turn_away(struct hart *hart, enum hart_state state) {
    scheduler_land_everything(hart);
    yield(hart, state);
}

/* A RISC that counts its polls never repeats itself, but must not keep the chip from settling. */
RARE void preempt_poll(struct hart *hart) {
    charge(hart, POLL_COST);
    bool landed = noc_land_polled(hart);
    bool idle = (state_repeats(hart) && !landed) || ++hart->polls % POLLS_BEFORE_SLEEP == 0;
    yield(hart, idle ? HART_SPINNING : HART_READY);
}

RARE void preempt_if_spinning(struct hart *hart) {
    if (state_repeats(hart) || ring_shows_polling(hart))
        take_turn_away(hart, HART_SPINNING);
}

/* Whether the RISC has done, or been sent, anything since it was last interrupted. */
static bool has_moved_on(struct hart *hart) {
    uint32_t doings = 1 + hart->doings + hart->core->arrivals;
    bool moved = doings != hart->doings_when_interrupted;
    hart->doings_when_interrupted = doings;
    return moved;
}

/* Where waiting by hand gets somewhere, more will follow, so the watchdog then comes sooner. */
RARE void preempt_interrupted(struct hart *hart) {
    watchdog_ticked();
    account_for_tick(hart);
    enum loop loop = loop_judge(hart);
    if (loop == LOOP_STUCK || (loop == LOOP_POLLS && has_moved_on(hart)))
        watchdog_hurry();
    else
        watchdog_relax();

    if (loop == LOOP_STUCK) {
        scheduler_land_everything(hart);
        wait_until_over(hart, (struct wait){.call = CRADLE_CALL_YIELD});
    } else {
        take_turn_away(hart,
                       state_repeats(hart) || loop == LOOP_POLLS ? HART_SPINNING : HART_READY);
    }
}

RARE void preempt_after_tick(struct hart *hart) {
    account_for_tick(hart);
    watchdog_relax();
    if (++hart->slice_ticks >= TICKS_PER_SLICE)
        take_turn_away(hart, HART_READY);
}
