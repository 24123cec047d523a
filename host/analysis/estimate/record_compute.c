/*
 * Records a TRISC and its queue as one agent. The card's queues are shallow, so there a RISC is
 * never far ahead of its coprocessor, and measured loops take the sum of the two.
 */
#include "host/analysis/estimate/recorder_state.h"
#include "host/analysis/estimate/tile_costs.h"
#include "host/analysis/stats/stats.h"

/* One of the SFPU's, which the card's RISC issues in one instruction of its own, or replays. */
enum { VECTOR_INSTRUCTION_CYCLES = 1 };

/* The commands that the engine posts, such as a push, have no stamps. */
void record_posts(struct recorder *recorder, struct agent_record *record,
                  const struct post_event *post) {
    record_poll_end(recorder, record);
    for (uint32_t i = 0; i < post->count; i++) {
        const struct cycle_stamp *stamp = record_next_post(recorder, record);
        uint32_t cycles = record_advance(record, stamp ? stamp->cycles : record->call_clock);
        if (stamp && (stamp->op & CRADLE_COMMAND_KIND_MASK) == CRADLE_COMMAND_VECTOR)
            cycles = VECTOR_INSTRUCTION_CYCLES;
        record->next_stamp += stamp != NULL;
        list_add(&record->deferred,
                 (struct deferred_action){record->commands_posted++, true, {.cycles = cycles}});
    }
}

void record_deferred(struct recorder *recorder, struct agent_record *record, uint32_t serial) {
    struct deferred_list *deferred = &record->deferred;
    for (; record->next_deferred < deferred->count; record->next_deferred++) {
        const struct deferred_action *next = &deferred->items[record->next_deferred];
        if (next->serial > serial)
            break;
        if (next->is_post)
            record->cycles += next->action.cycles;
        else
            record_action(recorder, record, next->action);
    }
    if (record->next_deferred > deferred->count / 2) {
        list_remove_range(deferred, 0, record->next_deferred);
        record->next_deferred = 0;
    }
}

static struct counter_record *counter_of(struct recorder *recorder,
                                         const struct agent_record *record, enum counter_kind kind,
                                         uint32_t object) {
    return recorder_counter(recorder, (struct counter_name){kind, record->agent->core, object});
}

/* Operands take turns in the source registers' banks. */
static void take_bank(struct recorder *recorder, struct agent_record *unpacker, uint32_t site) {
    if (unpacker->holds_bank)
        return;
    int64_t filled = counter_of(recorder, unpacker, COUNTER_CHANNEL, CHANNEL_SOURCES)->total;
    const struct counter_record *freed = counter_of(recorder, unpacker, COUNTER_FREE_BANKS, 0);
    record_action(recorder, unpacker, action_of_await(freed, site, filled + 1 - SOURCE_BANKS));
    unpacker->holds_bank = true;
}

static void free_bank(struct recorder *recorder, struct agent_record *maths, uint32_t site) {
    if (maths->holds_bank)
        record_action(recorder, maths,
                      action_of_add(counter_of(recorder, maths, COUNTER_FREE_BANKS, 0), site, 1));
    maths->holds_bank = false;
}

static void use_channel(struct recorder *recorder, struct agent_record *record,
                        const struct tensix_step *step) {
    struct counter_record *channel = counter_of(recorder, record, COUNTER_CHANNEL, step->channel);
    bool waits = step->kind == STEP_AWAIT;
    if (step->channel == CHANNEL_SOURCES) {
        if (waits)
            free_bank(recorder, record, step->site);
        record->holds_bank = waits;
    }
    record_action(recorder, record,
                  waits ? action_of_await(channel, step->site, ++channel->taken)
                        : action_of_add(channel, step->site, 1));
}

static void work(struct recorder *recorder, struct agent_record *record,
                 const struct tensix_step *step, const char *name) {
    const struct tiles_action tiles = {tile_cycles(recorder->timing, step), name};
    record_action(recorder, record,
                  (struct action){step->site, .kind = ACTION_TILES, .tiles = tiles});
}

static void do_maths(struct recorder *recorder, struct agent_record *record,
                     const struct tensix_step *step) {
    if (step->math.unit == MATH_MATMUL && record->last_matmul != step->serial + 1) {
        record->last_matmul = step->serial + 1;
        record->cycles += recorder->timing->risc.matmul_call;
    }
    work(recorder, record, step, work_name(step->math.unit));
    free_bank(recorder, record, step->site);
}

static void move_pages(struct recorder *recorder, struct agent_record *record,
                       const struct tensix_step *step) {
    enum counter_kind kind = step->kind == STEP_PUSH ? COUNTER_PUSHED : COUNTER_POPPED;
    record->cycles += recorder->timing->risc.hand_over;
    record_action(recorder, record,
                  action_of_add(counter_of(recorder, record, kind, step->pages.cb), step->site,
                                step->pages.count));
}

void record_step(struct recorder *recorder, struct agent_record *record,
                 const struct tensix_step *step) {
    record_deferred(recorder, record, step->serial);
    switch (step->kind) {
    case STEP_UNPACK:
        take_bank(recorder, record, step->site);
        return work(recorder, record, step, "unpack");
    case STEP_PACK:
        return work(recorder, record, step, "pack");
    case STEP_MATH:
        return do_maths(recorder, record, step);
    case STEP_SIGNAL:
    case STEP_AWAIT:
        return use_channel(recorder, record, step);
    case STEP_PUSH:
    case STEP_POP:
        return move_pages(recorder, record, step);
    default:
        return;
    }
}
