#include "host/analysis/estimate/event_queue.h"

/* A busy chip has more packets than the nearest cache holds. */
enum { PREFETCH_DISTANCE = 4 };

void event_queue_add_far(struct event_queue *queue, struct timed_event event) {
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

/* On to the next cycle that has an event, with which some of the heap's may come near. */
static void tick(struct event_queue *queue) {
    uint64_t ahead = queue->near_cycles ? (uint64_t)__builtin_ctzll(queue->near_cycles)
                                        : (queue->heap.items[0].time - queue->now) / CYCLE;
    queue->now += ahead * CYCLE;
    queue->near_cycles >>= ahead % NEAR_CYCLES;
    while (queue->heap.count > 0 &&
           queue->heap.items[0].time <= queue->now + (NEAR_CYCLES - 1) * CYCLE)
        event_queue_add(queue, take_from_heap(&queue->heap));
}

void event_queue_run(struct event_queue *queue) {
    while (queue->near_cycles || queue->heap.count > 0) {
        tick(queue);
        struct timed_event_list *due = &queue->near[queue->now / CYCLE % NEAR_CYCLES];
        for (unsigned i = 0; i < due->count; i++) { /* a handler may add more */
            __builtin_prefetch(due->items[MIN(i + PREFETCH_DISTANCE, due->count - 1)].subject);
            due->items[i].handler(due->items[i].subject);
        }
        queue->handled += due->count;
        due->count = 0;
        queue->near_cycles &= ~UINT64_C(1);
    }
}

void event_queue_clear(struct event_queue *queue) {
    list_clear(&queue->heap);
    for (unsigned i = 0; i < NEAR_CYCLES; i++)
        list_clear(&queue->near[i]);
}
