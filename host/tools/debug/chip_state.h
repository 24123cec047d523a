/* The chip's state, from a launch's events: waiting RISCs, buffers, transfers in flight. */
#pragma once

#include "host/base/list.h"
#include "host/launch/listener.h"
#include "host/report/report.h"

#define EVERY_EVENT UINT32_MAX
#define PLUGIN_EVENTS (EVENT_BIT(EVENT_ACCESS) | EVENT_BIT(EVENT_ENTER) | EVENT_BIT(EVENT_LEAVE))

enum risc_activity { ACTIVITY_READY, ACTIVITY_WAITING, ACTIVITY_EXITED, ACTIVITY_FAULTED };

struct cb_state {
    uint32_t pushed;
    uint32_t popped;
    uint32_t queued_pushes; /* pages: a TRISC's count only when its queue gets to them */
    uint32_t queued_pops;
    uint32_t front; /* offsets in the buffer: of the oldest page, and of the next to be filled */
    uint32_t back;
};

struct node_range {
    unsigned node;
    uint32_t address;
    uint32_t bytes;
};

struct issue_event_list LIST_OF(struct issue_event);
struct step_event_list LIST_OF(struct step_event);
struct poll_list LIST_OF(struct poll_event);

struct chip_state {
    const struct launch_map *map;
    enum risc_activity *activities; /* for each agent */
    GQueue *in_flight; /* for each agent, struct issue_event; a multicast has several */
    struct cb_state cbs[CRADLE_MAX_CORES][CRADLE_MAX_CBS];
    uint8_t mail[CRADLE_MAX_CORES][CRADLE_MAILBOXES][CRADLE_MAILBOXES]; /* unread, from and to */
    struct step_event_list memory_steps; /* the unpacks and packs that the latest events were */
    struct issue_event_list landed;      /* what the latest event landed, if anything */
    struct node_range polled;            /* the word that it polled; of no bytes if none */
    struct poll_list polls;              /* since the running RISC last did anything else */

    uint64_t sent;    /* how many events have come through the stream */
    uint64_t applied; /* and how many are in the chip state */
    cradle_report *faults;
    struct fault_reader *fault_reader;
};

struct chip_state *chip_state_new(const struct launch_map *map);
void chip_state_free(struct chip_state *state);

/* For a launch under LAUNCH_LOG. */
struct listener chip_state_listener(struct chip_state *state);

/* Applies events that the firmware has not sent yet. They are skipped when they arrive. */
void chip_state_catch_up(struct chip_state *state, GBytes *unsent);

/* The faults since the last call. */
cradle_report *chip_state_take_faults(struct chip_state *state);

/* Whether the event shows that its RISC is running: those of its transfers and its queue do not. */
bool chip_state_is_riscs_own(const struct event *event);

/* The bytes that a transfer changes. */
struct node_range chip_state_destination(const struct launch_map *map,
                                         const struct issue_event *transfer);
