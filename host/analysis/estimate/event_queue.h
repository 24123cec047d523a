/*
 * The clock of a discrete-event simulation. It ticks in whole cycles, as the hardware's does: an
 * event runs at the first tick that is not before its time. Those of one tick run in an order that
 * repeats.
 */
#pragma once

#include "host/base/list.h"
#include "host/model/chip/timing.h"

typedef void event_handler(void *subject);

struct timed_event {
    millicycles time;
    event_handler *handler;
    void *subject;
};

struct timed_event_list LIST_OF(struct timed_event);

/* Most events are a few cycles ahead, such as a packet's next hop. Those need no sorting. */
enum { NEAR_CYCLES = 64 };

/* A zeroed one is empty. */
struct event_queue {
    millicycles now;
    uint64_t handled;
    struct timed_event_list near[NEAR_CYCLES]; /* by cycle, modulo their number */
    uint64_t near_cycles;                      /* a bit for each that has events; bit 0 is now */
    struct timed_event_list heap;              /* of the rest */
};

void event_queue_add_far(struct event_queue *queue, struct timed_event event);

/* `event.time` is not before now. */
static inline void event_queue_add(struct event_queue *queue, struct timed_event event) {
    uint64_t cycle = (event.time + CYCLE - 1) / CYCLE, ahead = cycle - queue->now / CYCLE;
    if (ahead >= NEAR_CYCLES)
        return event_queue_add_far(queue, event);
    list_add(&queue->near[cycle % NEAR_CYCLES], event);
    queue->near_cycles |= UINT64_C(1) << ahead;
}

/* Until no event is left. */
void event_queue_run(struct event_queue *queue);
void event_queue_clear(struct event_queue *queue);
