#include "host/analysis/timeline/buffer_times.h"

struct side_times {
    uint64_t called;    /* pages that the RISC has pushed, or popped */
    uint64_t moved;     /* those of them that no queue still holds back */
    uint64_t *moved_at; /* for each slot of the buffer, the last time */
    GQueue steps;       /* struct occupancy with the pages of one step, not yet handed out */
};

struct buffer_times {
    uint32_t capacity;
    struct side_times producer;
    struct side_times consumer;
    int64_t held; /* after the steps that were handed out */
};

struct buffer_times *buffer_times_new(uint32_t capacity) {
    struct buffer_times *times = g_new0(struct buffer_times, 1);
    times->capacity = MAX(capacity, 1);
    times->producer.moved_at = g_new0(uint64_t, times->capacity);
    times->consumer.moved_at = g_new0(uint64_t, times->capacity);
    return times;
}

static void side_clear(struct side_times *side) {
    g_free(side->moved_at);
    g_queue_clear_full(&side->steps, g_free);
}

void buffer_times_free(struct buffer_times *times) {
    side_clear(&times->producer);
    side_clear(&times->consumer);
    g_free(times);
}

static struct side_times *side_of(struct buffer_times *times, bool produces) {
    return produces ? &times->producer : &times->consumer;
}

/* Either side needs its last slot, which the other side was the last to move. */
static uint64_t ready_at(struct buffer_times *times, bool produces, uint64_t end) {
    return side_of(times, !produces)->moved_at[(end - 1) % times->capacity];
}

uint64_t buffer_times_move(struct buffer_times *times, bool pushes, uint32_t pages, uint64_t now) {
    struct side_times *own = side_of(times, pushes);
    pages = MIN(pages, times->capacity);
    if (pages == 0)
        return now;
    uint64_t over = MAX(now, ready_at(times, pushes, own->moved + pages));
    for (uint32_t i = 0; i < pages; i++)
        own->moved_at[own->moved++ % times->capacity] = over;
    const struct occupancy step = {over, pages};
    g_queue_push_tail(&own->steps, g_memdup2(&step, sizeof step));
    return over;
}

uint64_t buffer_times_note(struct buffer_times *times, const struct cb_event *call, bool queues,
                           uint64_t now) {
    bool produces = buffer_call_produces(call->call);
    struct side_times *own = side_of(times, produces);
    uint32_t pages = MIN(call->pages, times->capacity);
    if (call->call != CRADLE_CALL_CB_PUSH && call->call != CRADLE_CALL_CB_POP)
        return pages ? MAX(now, ready_at(times, produces, own->called + pages)) : now;
    own->called += pages;
    return queues ? now : buffer_times_move(times, produces, pages, now);
}

bool buffer_times_next(struct buffer_times *times, bool all_over, struct occupancy *change) {
    const struct occupancy *push = g_queue_peek_head(&times->producer.steps);
    const struct occupancy *pop = g_queue_peek_head(&times->consumer.steps);
    if (all_over ? !push && !pop : !push || !pop)
        return false;
    bool pushes = push && (!pop || push->time < pop->time ||
                           (push->time == pop->time && times->held < pop->pages));
    g_autofree struct occupancy *step =
        g_queue_pop_head(pushes ? &times->producer.steps : &times->consumer.steps);
    times->held += pushes ? step->pages : -step->pages;
    *change = (struct occupancy){step->time, times->held};
    return true;
}
