#include "host/analysis/sanitize/buffers.h"

#include "host/analysis/sanitize/deferred.h"
#include "host/analysis/sanitize/history.h"
#include "host/analysis/sanitize/wording.h"
#include "host/base/text.h"

struct move {
    enum cb_end end;
    unsigned index;
    uint32_t pages;
    uint32_t site;
};

/* A push or a pop that has been made. */
struct end_move {
    int64_t total; /* pages that this end has moved, afterwards */
    uint32_t access;
};

struct end_move_list LIST_OF(struct end_move);

struct buffer_end {
    int64_t total;
    int64_t start;    /* the total that a kernel last stored, which no step led to */
    int64_t by_trisc; /* pages that a TRISC has asked its queue to move: its own count */
    struct end_move_list steps;
    unsigned first; /* those before it are of no more use to the other end */
};

struct buffer {
    struct range memory;
    int64_t capacity;
    struct buffer_end ends[CB_ENDS];
};

static void buffer_free(void *pointer) {
    struct buffer *buffer = pointer;
    for (enum cb_end name = CB_BACK; name < CB_ENDS; name++)
        list_clear(&buffer->ends[name].steps);
    g_free(buffer);
}

GHashTable *buffers_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, buffer_free);
}

static struct range end_variable(const struct thread_state *thread, unsigned index,
                                 enum cb_end name) {
    uint32_t line = (thread->agent->core * CRADLE_MAX_CBS + index) * CB_ENDS + name;
    return (struct range){NODE_CB_ENDS, line * LINE_BYTES, LINE_BYTES};
}

enum cb_end buffers_end_at(uint32_t address) {
    return address / LINE_BYTES % CB_ENDS;
}

unsigned buffers_index_at(uint32_t address) {
    return address / LINE_BYTES / CB_ENDS % CRADLE_MAX_CBS;
}

/* NULL if the core has no such buffer. */
static struct buffer *buffer_of(struct sanitizer *sanitizer, const struct thread_state *thread,
                                unsigned index) {
    if (index >= CRADLE_MAX_CBS)
        return NULL;
    void *key = GUINT_TO_POINTER(end_variable(thread, index, CB_BACK).address);
    struct buffer *buffer = g_hash_table_lookup(sanitizer->buffers, key);
    if (buffer)
        return buffer;
    const struct cb *cb = program_cb(sanitizer->map->program, thread->agent->core, index);
    if (!cb)
        return NULL;
    buffer = g_new0(struct buffer, 1);
    buffer->memory = (struct range){thread->agent->core, cb->address, cb->total_bytes};
    buffer->capacity = cb->total_bytes / cb->page_bytes;
    g_hash_table_insert(sanitizer->buffers, key, buffer);
    return buffer;
}

static struct buffer_end *opposite(struct buffer *buffer, enum cb_end name) {
    return &buffer->ends[name == CB_BACK ? CB_FRONT : CB_BACK];
}

/* The total that the opposite end must reach before this one may have that many more pages. */
static int64_t total_needed(const struct buffer *buffer, enum cb_end name, uint32_t pages) {
    return buffer->ends[name].total + pages - (name == CB_BACK ? buffer->capacity : 0);
}

/* The position of the first step that reached the total, or the number of steps. */
static unsigned step_reaching(const struct buffer_end *end, int64_t total) {
    unsigned low = end->first, high = end->steps.count;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (end->steps.items[middle].total < total)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void take_pages(struct sanitizer *sanitizer, struct thread_state *thread,
                       struct buffer *buffer, enum cb_end name, uint32_t pages) {
    const struct buffer_end *other = opposite(buffer, name);
    int64_t needed = total_needed(buffer, name, pages);
    if (thread->queue)
        needed += buffer->ends[name].by_trisc - buffer->ends[name].total;
    unsigned position = step_reaching(other, needed);
    if (needed > other->start && position < other->steps.count)
        thread_acquire(thread, access_at(sanitizer, other->steps.items[position].access), 0);
}

/* The last step stays, for a TRISC that waits for pages which another RISC has popped. */
static void forget_before(struct buffer_end *end, int64_t total) {
    end->first = MIN(step_reaching(end, total), MAX(end->steps.count, 1) - 1);
    if (end->first > end->steps.count / 2) {
        list_remove_range(&end->steps, 0, end->first);
        end->first = 0;
    }
}

static bool is_of_compute(const struct call_site *call_site) {
    const struct kernel *kernel = call_site_agent(call_site)->kernel;
    return kernel && risc_is_trisc(kernel->risc);
}

/*
 * A push or a pop must follow the opposite end's step that makes it possible, by whatever means.
 * Where the pages' bytes have raced too, that finding is the one to read. A compute kernel
 * that updates its own pages may leave out the reserve: the pop comes straight after the unpack,
 * and the push only after the maths and the pack.
 */
static void check_move(struct sanitizer *sanitizer, const struct thread_state *thread,
                       struct buffer *buffer, const struct call_site *call_site, struct move move) {
    bool pops = move.end == CB_FRONT;
    const struct buffer_end *other = opposite(buffer, move.end);
    int64_t needed = total_needed(buffer, move.end, move.pages);
    unsigned position = step_reaching(other, needed);
    if (needed <= other->start || position == other->steps.count || thread->has_raced)
        return;
    const struct access *step = access_at(sanitizer, other->steps.items[position].access);
    bool in_place = !pops && is_of_compute(call_site) && is_of_compute(step->call_site);
    if (clock_follows(&thread->clock, &step->moment) || (in_place && !sanitizer->strict) ||
        !sanitizer_is_new_finding(sanitizer, KIND_CB_PROTOCOL, call_site, call_site))
        return;
    struct finding *finding =
        finding_new(KIND_CB_PROTOCOL, "%s %u page%s of CB %u can overtake the %s: %s",
                    pops ? "popping" : "pushing", move.pages, text_plural(move.pages), move.index,
                    pops ? "push" : "pop",
                    pops ? "no wait covers the last page" : "no reserve covers the last page");
    finding->warning = in_place;
    call_site_add_place(call_site, finding, "the call is here");
    call_site_add_place(step->call_site, finding, "this may come later");
    finding_set_help(finding, "call %s() first, for as many pages",
                     pops ? "cb_wait_front" : "cb_reserve_back");
    sanitizer_submit(sanitizer, finding, call_site, sanitizer->event);
}

static uint32_t new_move(struct sanitizer *sanitizer, struct thread_state *thread,
                         struct move move) {
    return thread_new_access(sanitizer, thread, thread_call_site(sanitizer, thread, move.site),
                             move.end == CB_BACK ? ACTION_CB_PUSH : ACTION_CB_POP);
}

static void hand_over(struct sanitizer *sanitizer, struct thread_state *thread,
                      struct buffer *buffer, struct move move, uint32_t access) {
    check_move(sanitizer, thread, buffer, access_at(sanitizer, access)->call_site, move);
    thread_release(thread, access_at(sanitizer, access), move.index);

    struct buffer_end *end = &buffer->ends[move.end];
    end->total += move.pages;
    list_add(&end->steps, (struct end_move){end->total, access});
    forget_before(opposite(buffer, move.end), total_needed(buffer, move.end, 1));
}

/* A TRISC moves its own pointer at the call, and its queue hands the pages over later. */
static void move_end(struct sanitizer *sanitizer, struct thread_state *thread,
                     struct buffer *buffer, struct move move) {
    uint32_t access = new_move(sanitizer, thread, move);
    if (thread->queue)
        buffer->ends[move.end].by_trisc += move.pages;
    else
        hand_over(sanitizer, thread, buffer, move, access);
    history_write(sanitizer, end_variable(thread, move.index, move.end), access);
}

void buffers_on_step(struct sanitizer *sanitizer, struct thread_state *queue,
                     const struct tensix_step *step) {
    const struct move move = {step->kind == STEP_PUSH ? CB_BACK : CB_FRONT, step->pages.cb,
                              step->pages.count, step->site};
    struct buffer *buffer = buffer_of(sanitizer, queue, move.index);
    if (!buffer || move.pages == 0)
        return;
    hand_over(sanitizer, queue, buffer, move, new_move(sanitizer, queue, move));
}

/* A TRISC goes by its own count of its end, which no other RISC can change. */
static void read_end(struct sanitizer *sanitizer, struct thread_state *thread, uint32_t site,
                     unsigned index, enum cb_end name) {
    if (thread->queue)
        return;
    uint32_t access =
        thread_new_access(sanitizer, thread, thread_call_site(sanitizer, thread, site),
                          name == CB_BACK ? ACTION_CB_RESERVE : ACTION_CB_WAIT);
    history_read(sanitizer, end_variable(thread, index, name), access);
}

static enum cb_end end_of(uint32_t call) {
    bool back = call == CRADLE_CALL_CB_RESERVE || call == CRADLE_CALL_CB_PUSH ||
                call == CRADLE_CALL_CB_POLL_SPACE;
    return back ? CB_BACK : CB_FRONT;
}

void buffers_on_call(struct sanitizer *sanitizer, struct thread_state *thread,
                     const struct cb_event *event) {
    struct buffer *buffer = buffer_of(sanitizer, thread, event->index);
    if (!buffer || event->pages == 0)
        return;
    deferred_on_use(sanitizer, buffer->memory);
    enum cb_end name = end_of(event->call);
    if (name == CB_BACK)
        buffer->capacity = event->capacity;
    if (event->call == CRADLE_CALL_CB_PUSH || event->call == CRADLE_CALL_CB_POP) {
        move_end(sanitizer, thread, buffer,
                 (struct move){name, event->index, event->pages, event->event.site});
        return;
    }
    thread_drain_stores(thread);
    take_pages(sanitizer, thread, buffer, name, event->pages);
    if (event->call == CRADLE_CALL_CB_RESERVE || event->call == CRADLE_CALL_CB_WAIT)
        read_end(sanitizer, thread, event->event.site, event->index, name);
}

static const struct access *last_step(struct sanitizer *sanitizer, const struct buffer_end *end) {
    unsigned count = end->steps.count;
    return count ? access_at(sanitizer, end->steps.items[count - 1].access) : NULL;
}

/* A TRISC's call is in the end's history, but its queue stores to the counter later. */
static void check_store(struct sanitizer *sanitizer, const struct thread_state *thread,
                        const struct access *step, const struct call_site *call_site,
                        unsigned index) {
    if (!step || thread->has_raced || clock_follows(&thread->clock, &step->moment) ||
        !sanitizer_is_new_finding(sanitizer, KIND_RACE, call_site, step->call_site))
        return;
    struct finding *finding =
        finding_new(KIND_RACE, "a store to a counter of CB %u can overtake a %s", index,
                    action_noun(step->action));
    call_site_add_place(call_site, finding, "the store is here");
    access_add_place(finding, step);
    finding_set_help(finding,
                     "have the TRISC call tensix_sync() before it lets the store go ahead");
    sanitizer_submit(sanitizer, finding, call_site, sanitizer->event);
}

static void store_counter(struct sanitizer *sanitizer, struct thread_state *thread,
                          struct buffer_end *end, const struct cb_counter_event *event) {
    const struct call_site *call_site = thread_call_site(sanitizer, thread, event->event.site);
    uint32_t access = thread_new_access(sanitizer, thread, call_site, ACTION_CB_SET);
    history_write(sanitizer, end_variable(thread, event->index, event->end % CB_ENDS), access);
    check_store(sanitizer, thread, last_step(sanitizer, end), call_site, event->index);
    end->start = end->total += event->change;
    end->steps.count = end->first = 0;
}

void buffers_on_counter(struct sanitizer *sanitizer, struct thread_state *thread,
                        const struct cb_counter_event *event) {
    struct buffer *buffer = buffer_of(sanitizer, thread, event->index);
    if (!buffer)
        return;
    struct buffer_end *end = &buffer->ends[event->end % CB_ENDS];
    if (event->access == COUNTER_STORED)
        store_counter(sanitizer, thread, end, event);
    else if (event->access == COUNTER_OWN_STORED)
        end->by_trisc += event->change;
    else if (last_step(sanitizer, end))
        thread_acquire(thread, last_step(sanitizer, end), 0);
}

void buffers_on_stuck(struct sanitizer *sanitizer, struct thread_state *thread,
                      const struct fault_event *fault) {
    uint32_t index = fault->detail[0], call = fault->detail[2];
    if (buffer_of(sanitizer, thread, index))
        read_end(sanitizer, thread, fault->event.site, index, end_of(call));
}

void buffers_collect(struct sanitizer *sanitizer,
                     void (*keep)(struct sanitizer *sanitizer, uint32_t access)) {
    GHashTableIter buffers;
    struct buffer *buffer;
    g_hash_table_iter_init(&buffers, sanitizer->buffers);
    while (g_hash_table_iter_next(&buffers, NULL, (void **)&buffer))
        for (const struct buffer_end *end = buffer->ends; end < buffer->ends + CB_ENDS; end++)
            for (unsigned i = end->first; i < end->steps.count; i++)
                keep(sanitizer, end->steps.items[i].access);
}
