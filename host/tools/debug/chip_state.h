/* What a launch's events say of the present: who waits, what buffers hold, what is in flight. */
#pragma once

#include "host/launch/listener.h"
#include "host/report/report.h"

enum activity { ACTIVITY_READY, ACTIVITY_WAITING, ACTIVITY_EXITED, ACTIVITY_FAULTED };

struct cb_account {
    uint32_t pushed;
    uint32_t popped;
    uint32_t front; /* offsets in the buffer: of the oldest page, and of the next to be filled */
    uint32_t back;
};

struct chip_state {
    const struct launch_map *map;
    enum activity *activities; /* for each agent */
    GQueue *flights;           /* for each agent, struct issue_event; a multicast has several */
    struct cb_account cbs[CRADLE_MAX_CORES][CRADLE_MAX_CBS];
    GArray *landed; /* struct issue_event: what the latest event landed, if anything */

    uint64_t sent;    /* how many events have come through the stream */
    uint64_t entered; /* and how many are in the chip state */
    cradle_report *faults;
    struct fault_reader *fault_reader;
};

struct chip_state *chip_state_new(const struct launch_map *map);
void chip_state_free(struct chip_state *state);

/* For a launch under LAUNCH_LOG. */
struct listener chip_state_listener(struct chip_state *state);

/* Enters events that the firmware still holds. They are passed over when they come. */
void chip_state_catch_up(struct chip_state *state, GBytes *unsent);

/* The faults since the last call. */
cradle_report *chip_state_take_faults(struct chip_state *state);

/* The bytes that a transfer changes. */
struct extent {
    unsigned node;
    uint32_t address;
    uint32_t bytes;
};

struct extent transfer_destination(const struct launch_map *map,
                                   const struct issue_event *transfer);
