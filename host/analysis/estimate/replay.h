/* Replays a recording with a clock for each agent, and so gives every action its time in cycles. */
#pragma once

#include "host/analysis/estimate/network.h"

/* An action starts when its instructions are over: `cycles` after the end of the one before. */
struct action_time {
    uint64_t end;
    /* Of an ACTION_AWAIT that had to wait: the action that let it go on. */
    uint32_t cause_action;
    uint16_t cause_agent;
    /*
     * What its wait would take with no data and no traffic. For an ACTION_SEND that is the command
     * buffer's turnaround, for an ACTION_BARRIER its last packet's round trip, and for an
     * ACTION_AWAIT the way of the signal that ended it.
     */
    uint16_t latency;
};

struct replay {
    const struct recording *recording;
    struct action_time **times; /* for each action of each agent */
    struct network *network;    /* with the load of its links and banks */
    struct event_queue events;
    uint64_t end;        /* of the last agent */
    unsigned last_agent; /* that agent */
    /* Some wait could not end, as when a TRISC needs Cradle's deep queue, and was cut short. */
    bool deadlocked;
};

struct replay *replay_run(const struct recording *recording);
void replay_free(struct replay *replay);

typedef struct replay Replay;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

static inline const struct action *replay_action(const struct replay *replay, unsigned agent,
                                                 unsigned index) {
    return &replay->recording->actions[agent].items[index];
}

static inline uint64_t replay_start(const struct replay *replay, unsigned agent, unsigned index) {
    return (index > 0 ? replay->times[agent][index - 1].end : 0) +
           replay_action(replay, agent, index)->cycles;
}

/* 0 for a stand-in that did nothing. */
static inline uint64_t replay_agent_end(const struct replay *replay, unsigned agent) {
    unsigned count = replay->recording->actions[agent].count;
    return count > 0 ? replay->times[agent][count - 1].end : 0;
}

/* From its start to its end: a wait, or the coprocessor's work. */
static inline uint64_t replay_length(const struct replay *replay, unsigned agent, unsigned index) {
    return replay->times[agent][index].end - replay_start(replay, agent, index);
}
