/* The clock of a discrete-event simulation. Events of one time run in an order that repeats. */
#pragma once

#include "host/base/list.h"
#include "host/model/chip/timing.h"

typedef void event_handler(void *subject);

struct timed_event {
    millicycles time;
    event_handler *handler;
    void *subject;
};

/* A zeroed one is empty. */
struct event_queue {
    millicycles now;
    uint64_t handled;
    struct timed_event_list LIST_OF(struct timed_event) heap;

    struct timed_event *ring; /* its room is a power of two */
    unsigned room, first, end;
};

/* `event.time` is not before now. */
void event_queue_add(struct event_queue *queue, struct timed_event event);

void event_queue_grow_ring(struct event_queue *queue);

/*
 * Quicker, for events that all lie the same time ahead and so come sorted. Most are such: a
 * packet's next hop.
 */
static inline void event_queue_append(struct event_queue *queue, struct timed_event event) {
    if (queue->end - queue->first == queue->room)
        event_queue_grow_ring(queue);
    queue->ring[queue->end++ & (queue->room - 1)] = event;
}

/* Until no event is left. */
void event_queue_run(struct event_queue *queue);
void event_queue_clear(struct event_queue *queue);
