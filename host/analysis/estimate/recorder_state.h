/* The inside of a recorder, which recorder.c and each record_*.c share. */
#pragma once

#include "host/analysis/estimate/recorder.h"
#include "host/model/chip/timing.h"

/* A counter, as far as the launch has come. */
struct counter_record {
    uint64_t key;
    uint32_t index; /* in the recording's list */
    int64_t total;
    int64_t calls;  /* of a buffer's: the pages of its calls, some of which a queue may hold back */
    int64_t taken;  /* of a channel's or a mailbox's: how many have been waited for */
    uint32_t value; /* of a word's: the last that it is known to have had */
};

/* A TRISC's action waits here for the steps of the commands that were posted before it. */
struct deferred_action {
    uint32_t serial;
    bool is_post; /* then it has only cycles */
    struct action action;
};

/* A run of loads of one word by a spin loop. Only the last can have ended the loop. */
struct open_poll {
    struct poll_event last;
    int64_t total;        /* of the word's counter then */
    uint64_t write_count; /* the recorder's then */
};

enum write_kind { WRITE_STORED, WRITE_SENT, WRITE_FETCHED /* by a read */ };

struct node_address {
    uint32_t node;
    uint32_t address;
};

/* `count` runs of `size` bytes, from the lowest. */
struct past_write {
    enum write_kind kind;
    const struct agent *agent;
    uint64_t serial;
    uint32_t address, size, count, stride;
    uint32_t value; /* that it left in its word, if `has_value` */
    bool has_value;
    bool is_counted; /* by its first word's counter */
    uint8_t seen_by; /* a bit for each enum risc of the node that has waited for it */
    union {
        struct count_action stores; /* the total of its RISC's COUNTER_STORES with it */
        uint32_t action;            /* that sent it */
        struct node_address source; /* that it was fetched from */
    };
};

struct past_write_list LIST_OF(struct past_write);

/* A wait that is over. Any value from `least` to `held` would have ended it. */
struct word_wait {
    uint32_t site;
    uint32_t address; /* aligned */
    uint32_t least, held;
    uint64_t write_count; /* the recorder's then */
};

/* One iteration of a loop that reads a flag over the NOC, and tests it. */
struct fetch_iteration {
    uint32_t site;
    uint32_t held;
    struct node_address source;
    unsigned end; /* of its actions */
};

struct agent_record {
    const struct agent *agent;
    struct action_list *actions;
    uint32_t cycles; /* spent, and not yet given to an action */

    uint32_t clock;      /* the plugin's count, as far as it is accounted for */
    uint32_t call_clock; /* at its last entry into the engine */
    struct cycle_stamp_list LIST_OF(struct cycle_stamp) stamps;
    unsigned next_stamp;

    bool in_multicast;
    uint32_t last_dram_write;
    struct open_poll *poll;
    struct fetch_iteration fetch_iteration; /* the last */
    uint32_t stores_clock;                  /* `clock` at the last addition to its COUNTER_STORES */

    uint32_t commands_posted;
    struct deferred_list LIST_OF(struct deferred_action) deferred;
    unsigned next_deferred;
    bool holds_bank;
    uint32_t last_matmul; /* the serial of that command, plus one */
};

struct recorder {
    struct recording *recording;
    const struct timing *timing;
    struct agent_record *agents;
    GHashTable *counters;  /* by key */
    GHashTable *in_flight; /* record_signals.c's */
    struct past_write_list writes[NODE_COUNT];
    uint64_t write_count;
    uint64_t action_count;
    unsigned exited;
};

struct counter_record *recorder_find_counter(const struct recorder *recorder,
                                             struct counter_name name);
struct counter_record *recorder_counter(struct recorder *recorder, struct counter_name name);

/* Keeps its stamps, for the events that follow. */
void record_cycles(struct recorder *recorder, struct agent_record *record,
                   const struct cycles_event *event);

/* Returns the cycles from the agent's clock to that count of the plugin's, and moves it there. */
uint32_t record_advance(struct agent_record *record, uint32_t clock);

/* Appends an action, with the cycles that have been spent since the last. */
void record_action(struct recorder *recorder, struct agent_record *record, struct action action);

/* The same, but a TRISC's follows the steps of the commands that it has posted. */
void record_in_order(struct recorder *recorder, struct agent_record *record, struct action action);

/* Records the samples up to the next post that has had no event yet. NULL if there is none. */
const struct cycle_stamp *record_next_post(struct recorder *recorder, struct agent_record *record);

/* As record_advance(), to the agent's last entry into the engine. */
uint32_t record_advance_to_call(struct recorder *recorder, struct agent_record *record);

/* Records the action in order, at the time of that entry. */
void record_call(struct recorder *recorder, struct agent_record *record, struct action action);

/* These make an action. The launch got past the wait, so it cannot have needed more than it had. */
struct action action_of_add(struct counter_record *counter, uint32_t site, int64_t amount);
struct action action_of_await(const struct counter_record *counter, uint32_t site, int64_t total);

static inline bool record_is_trisc(const struct agent_record *record) {
    return record->agent->kernel && risc_is_trisc(record->agent->kernel->risc);
}

/* A stand-in's code is not what a card would run. */
static inline bool runs_on_card(const struct agent_record *record) {
    return record->agent->kernel && record->agent->kernel->risc != RISC_STAND_IN;
}

/* record_transfers.c */
void record_issue(struct recorder *recorder, struct agent_record *record,
                  const struct issue_event *issue);

/* record_signals.c: semaphores, and flags that are polled by hand. */
GHashTable *signals_in_flight_new(void);
void record_signal_issue(struct recorder *recorder, struct send_action *send,
                         const struct issue_event *issue);
void record_signal_land(struct recorder *recorder, const struct land_event *land);
void record_semaphore(struct recorder *recorder, struct agent_record *record,
                      const struct semaphore_event *call);
void record_store(struct recorder *recorder, struct agent_record *record,
                  const struct access_event *access);
void record_poll(struct recorder *recorder, struct agent_record *record,
                 const struct poll_event *poll);
void record_poll_end(struct recorder *recorder, struct agent_record *record);

/* record_writes.c: flags that were written before anything showed them to be flags. */
void writes_remember(struct recorder *recorder, unsigned node, struct past_write write);
void writes_remember_transfer(struct recorder *recorder, const struct agent_record *record,
                              const struct issue_event *issue);
void writes_await(struct recorder *recorder, struct agent_record *record,
                  const struct word_wait *wait);

/* record_compute.c: a TRISC and its queue. */
void record_posts(struct recorder *recorder, struct agent_record *record,
                  const struct post_event *post);
void record_step(struct recorder *recorder, struct agent_record *record,
                 const struct tensix_step *step);
void record_deferred(struct recorder *recorder, struct agent_record *record, uint32_t serial);
