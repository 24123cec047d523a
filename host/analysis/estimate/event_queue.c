#include "host/analysis/estimate/event_queue.h"

/* A busy chip has more packets than the nearest cache holds. */
enum { PREFETCH_DISTANCE = 4 };

void event_queue_add(struct event_queue *queue, struct timed_event event) {
    list_add(&queue->heap, event);
    struct timed_event *heap = queue->heap.items;
    unsigned at = queue->heap.count - 1;
    for (; at > 0 && heap[(at - 1) / 2].time > event.time; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = event;
}

static struct timed_event take_from_heap(struct timed_event_list *list) {
    struct timed_event *heap = list->items;
    const struct timed_event first = heap[0], last = heap[--list->count];
    unsigned at = 0;
    for (unsigned child = 1; child < list->count; at = child, child = 2 * at + 1) {
        child += child + 1 < list->count && heap[child + 1].time < heap[child].time;
        if (heap[child].time >= last.time)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

void event_queue_grow_ring(struct event_queue *queue) {
    unsigned room = MAX(2 * queue->room, 64);
    struct timed_event *ring = g_new(struct timed_event, room);
    for (unsigned i = queue->first; i != queue->end; i++)
        ring[i & (room - 1)] = queue->ring[i & (queue->room - 1)];
    g_free(queue->ring);
    queue->ring = ring;
    queue->room = room;
}

static struct timed_event take_first(struct event_queue *queue) {
    if (queue->first == queue->end)
        return take_from_heap(&queue->heap);
    const struct timed_event *sorted = &queue->ring[queue->first & (queue->room - 1)];
    if (queue->heap.count > 0 && queue->heap.items[0].time <= sorted->time)
        return take_from_heap(&queue->heap);
    if (queue->end - ++queue->first > PREFETCH_DISTANCE)
        __builtin_prefetch(
            queue->ring[(queue->first + PREFETCH_DISTANCE) & (queue->room - 1)].subject);
    return *sorted;
}

void event_queue_run(struct event_queue *queue) {
    while (queue->first != queue->end || queue->heap.count > 0) {
        const struct timed_event event = take_first(queue);
        queue->now = event.time;
        queue->handled++;
        event.handler(event.subject);
    }
}

void event_queue_clear(struct event_queue *queue) {
    list_clear(&queue->heap);
    g_clear_pointer(&queue->ring, g_free);
}
