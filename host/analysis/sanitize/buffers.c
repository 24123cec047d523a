#include "host/analysis/sanitize/buffers.h"

#include "host/analysis/sanitize/history.h"

enum end_name { BACK, FRONT, END_COUNT };

/* A push or a pop. */
struct step {
    int64_t total; /* pages that this end has moved, afterwards */
    uint32_t access;
};

struct end {
    int64_t total;
    GArray *steps;
    unsigned first; /* those before it are of no more use to the other end */
};

struct buffer {
    int64_t capacity;
    struct end ends[END_COUNT];
};

static void buffer_free(void *pointer) {
    struct buffer *buffer = pointer;
    for (enum end_name name = BACK; name < END_COUNT; name++)
        g_array_unref(buffer->ends[name].steps);
    g_free(buffer);
}

GHashTable *buffers_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, buffer_free);
}

static struct range end_variable(const struct actor *actor, unsigned index, enum end_name name) {
    uint32_t address = (actor->agent->core * CRADLE_MAX_CBS + index) * END_COUNT + name;
    return (struct range){NODE_CB_ENDS, address, 1};
}

unsigned buffers_index_at(uint32_t address) {
    return address / END_COUNT % CRADLE_MAX_CBS;
}

/* NULL if the core has no such buffer. */
static struct buffer *buffer_of(struct sanitizer *sanitizer, const struct actor *actor,
                                unsigned index) {
    if (index >= CRADLE_MAX_CBS)
        return NULL;
    void *key = GUINT_TO_POINTER(end_variable(actor, index, BACK).address);
    struct buffer *buffer = g_hash_table_lookup(sanitizer->buffers, key);
    if (buffer)
        return buffer;
    const struct cb *cb = program_cb(sanitizer->map->program, actor->agent->core, index);
    if (!cb)
        return NULL;
    buffer = g_new0(struct buffer, 1);
    buffer->capacity = cb->total_bytes / cb->page_bytes;
    for (enum end_name name = BACK; name < END_COUNT; name++)
        buffer->ends[name].steps = g_array_new(false, false, sizeof(struct step));
    g_hash_table_insert(sanitizer->buffers, key, buffer);
    return buffer;
}

static struct end *opposite(struct buffer *buffer, enum end_name name) {
    return &buffer->ends[name == BACK ? FRONT : BACK];
}

/* The total that the opposite end must reach before this one may have that many more pages. */
static int64_t total_needed(const struct buffer *buffer, enum end_name name, uint32_t pages) {
    return buffer->ends[name].total + pages - (name == BACK ? buffer->capacity : 0);
}

/* The position of the first step that reached the total, or the number of steps. */
static unsigned step_reaching(const struct end *end, int64_t total) {
    unsigned low = end->first, high = end->steps->len;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(end->steps, struct step, middle).total < total)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void take_pages(struct sanitizer *sanitizer, struct actor *actor, struct buffer *buffer,
                       enum end_name name, uint32_t pages) {
    const struct end *other = opposite(buffer, name);
    int64_t needed = total_needed(buffer, name, pages);
    unsigned position = step_reaching(other, needed);
    if (needed > 0 && position < other->steps->len)
        actor_take_over(
            actor, access_at(sanitizer, g_array_index(other->steps, struct step, position).access));
}

static void forget_before(struct end *end, int64_t total) {
    end->first = step_reaching(end, total);
    if (end->first > end->steps->len / 2) {
        g_array_remove_range(end->steps, 0, end->first);
        end->first = 0;
    }
}

static void move_end(struct sanitizer *sanitizer, struct actor *actor, struct buffer *buffer,
                     enum end_name name, const struct cb_event *event) {
    const struct call_site *call_site = actor_call_site(sanitizer, actor, event->event.site);
    uint32_t access =
        actor_act(sanitizer, actor, call_site, name == BACK ? ACTION_CB_PUSH : ACTION_CB_POP);
    history_write(sanitizer, end_variable(actor, event->index, name), access);
    actor_hand_over(actor, access_at(sanitizer, access), event->index);

    struct end *end = &buffer->ends[name];
    end->total += event->pages;
    struct step step = {end->total, access};
    g_array_append_val(end->steps, step);
    forget_before(opposite(buffer, name), total_needed(buffer, name, 1));
}

static void look_at_end(struct sanitizer *sanitizer, struct actor *actor, uint32_t site,
                        unsigned index, enum end_name name) {
    uint32_t access = actor_act(sanitizer, actor, actor_call_site(sanitizer, actor, site),
                                name == BACK ? ACTION_CB_RESERVE : ACTION_CB_WAIT);
    history_read(sanitizer, end_variable(actor, index, name), access);
}

static enum end_name end_of(uint32_t call) {
    bool back = call == CRADLE_CALL_CB_RESERVE || call == CRADLE_CALL_CB_PUSH ||
                call == CRADLE_CALL_CB_POLL_SPACE;
    return back ? BACK : FRONT;
}

void buffers_hear_call(struct sanitizer *sanitizer, struct actor *actor,
                       const struct cb_event *event) {
    struct buffer *buffer = buffer_of(sanitizer, actor, event->index);
    if (!buffer || event->pages == 0)
        return;
    enum end_name name = end_of(event->call);
    if (event->call == CRADLE_CALL_CB_PUSH || event->call == CRADLE_CALL_CB_POP) {
        move_end(sanitizer, actor, buffer, name, event);
        return;
    }
    take_pages(sanitizer, actor, buffer, name, event->pages);
    if (event->call == CRADLE_CALL_CB_RESERVE || event->call == CRADLE_CALL_CB_WAIT)
        look_at_end(sanitizer, actor, event->event.site, event->index, name);
}

void buffers_hear_stuck(struct sanitizer *sanitizer, struct actor *actor,
                        const struct fault_event *fault) {
    uint32_t index = fault->detail[0], call = fault->detail[2];
    if (buffer_of(sanitizer, actor, index))
        look_at_end(sanitizer, actor, fault->event.site, index, end_of(call));
}

void buffers_collect(struct sanitizer *sanitizer,
                     void (*keep)(struct sanitizer *sanitizer, uint32_t access)) {
    GHashTableIter buffers;
    struct buffer *buffer;
    g_hash_table_iter_init(&buffers, sanitizer->buffers);
    while (g_hash_table_iter_next(&buffers, NULL, (void **)&buffer))
        for (const struct end *end = buffer->ends; end < buffer->ends + END_COUNT; end++)
            for (unsigned i = end->first; i < end->steps->len; i++)
                keep(sanitizer, g_array_index(end->steps, struct step, i).access);
}
