#include "host/analysis/sanitize/history.h"

#include "host/analysis/sanitize/counters.h"
#include "host/analysis/sanitize/deferred.h"

enum { MEMO_ENTRIES = 4096, SHORT_LIST = 8, MAX_PIECES_FOLLOWED = 1 << 16 };

/* An access has been checked against a history, and led to this one. */
struct memo {
    uint32_t history;
    uint32_t access;
    uint32_t effect;
    uint32_t result;
};

struct histories {
    struct pool pool;
    struct pool splits;
    struct shadow shadows[SHADOW_COUNT];
    uint32_t untouched[CONTENT_WRITTEN + 1]; /* by content */
    struct memo memos[MEMO_ENTRIES];
};

static inline struct history *history_at(const struct sanitizer *sanitizer, uint32_t number) {
    return pool_at(&sanitizer->histories->pool, number);
}

static uint32_t history_new(struct histories *histories, struct history history) {
    uint32_t number = pool_take(&histories->pool);
    *(struct history *)pool_at(&histories->pool, number) = history;
    return number;
}

struct histories *histories_new(void) {
    struct histories *histories = g_new0(struct histories, 1);
    pool_init(&histories->pool, sizeof(struct history), NULL);
    shadow_splits_init(&histories->splits);
    for (unsigned node = 0; node < SHADOW_COUNT; node++)
        histories->shadows[node].splits = &histories->splits;
    for (enum byte_content content = CONTENT_PADDING; content <= CONTENT_WRITTEN; content++)
        histories->untouched[content] =
            history_new(histories, (struct history){.content = content});
    return histories;
}

void histories_free(struct histories *histories) {
    for (unsigned node = 0; node < SHADOW_COUNT; node++)
        shadow_clear(&histories->shadows[node]);
    pool_clear(&histories->splits);
    pool_clear(&histories->pool);
    g_free(histories);
}

uint32_t history_run(const struct sanitizer *sanitizer, struct range range,
                     const struct history **history) {
    uint32_t number;
    uint32_t size =
        shadow_run(&sanitizer->histories->shadows[range.node], range.address, range.size, &number);
    *history = history_at(sanitizer, number);
    return size;
}

struct history_gaps history_gaps(const struct sanitizer *sanitizer, struct range range) {
    struct history_gaps gaps = {0};
    for (uint32_t size; range.size > 0; range = range_after(range, size)) {
        const struct history *history;
        size = history_run(sanitizer, range, &history);
        if (history->content == CONTENT_WRITTEN)
            continue;
        if (!gaps.history || history->content < gaps.history->content)
            gaps = (struct history_gaps){gaps.size, range.address, history};
        gaps.size += size;
    }
    return gaps;
}

void history_reset(struct sanitizer *sanitizer, struct range range, enum byte_content content) {
    struct histories *histories = sanitizer->histories;
    shadow_fill(&histories->shadows[range.node], range.address, range.size,
                histories->untouched[content]);
}

/* One effect of an access, as it is applied to a range. */
struct touch {
    uint32_t access;
    enum effect effect;
    bool ignores_reads;
    uint32_t result; /* of a write: the history that it leaves */
};

static bool is_atomic(const struct access *access) {
    return access->action == ACTION_ATOMIC || access->action == ACTION_INCREMENT;
}

/* The machine code does not tell an atomic load from another. */
static bool may_meet(const struct access *access, const struct access *other) {
    return (is_atomic(access) && is_atomic(other)) ||
           (access->action == ACTION_ATOMIC && other->action == ACTION_LOAD);
}

static void check_pair(struct sanitizer *sanitizer, uint32_t number, enum effect effect,
                       const struct touch *touch, struct range range) {
    struct access *earlier = access_at(sanitizer, number);
    const struct access *later = access_at(sanitizer, touch->access);
    if (may_meet(earlier, later) || may_meet(later, earlier))
        return;
    enum order order = order_between(sanitizer, earlier, effect, later, touch->effect);
    const struct race race = {earlier, effect, later, touch->effect, range, order};
    if (order == ORDER_NONE || (order == ORDER_IN_PRACTICE && sanitizer->strict))
        races_report(sanitizer, &race);
    if (order == ORDER_NONE || earlier->call_site->map != sanitizer->map)
        return;
    uint32_t counter = clock_counter(&sanitizer->threads[later->moment.agent].clock,
                                     earlier->moment.agent, earlier->start);
    if (counter)
        counter_check(sanitizer, counter, &race);
}

static void check(struct sanitizer *sanitizer, const struct history *history,
                  const struct touch *touch, struct range range) {
    if (history->writer)
        check_pair(sanitizer, history->writer, EFFECT_WRITES, touch, range);
    if (touch->effect == EFFECT_READS && !history->updated)
        return;
    for (; history->latest; history = history_at(sanitizer, history->before))
        if (history->effect != touch->effect &&
            !(history->effect == EFFECT_READS && touch->ignores_reads))
            check_pair(sanitizer, history->latest, history->effect, touch, range);
}

/* Of two accesses with the same key, the later ends no sooner, so it alone need be kept. */
static uint64_t ending_key(const struct access *access, enum effect effect) {
    uint64_t key = (uint64_t)access->moment.agent << 2 | effect;
    if (!access_is_transfer(access))
        return key;
    const struct noc_route *route = &access->route;
    uint64_t way = route->noc << 24 | route->vc << 16 | route->trid << 8 | route->node;
    return (way << 8 | access->action << 1 | route->posted) << 24 | key;
}

static uint32_t extend(struct sanitizer *sanitizer, uint32_t number, uint32_t access,
                       enum effect effect) {
    struct history history = *history_at(sanitizer, number);
    history.latest = access;
    history.effect = effect;
    history.before = number;
    history.depth++;
    history.updated |= effect == EFFECT_UPDATES;
    return history_new(sanitizer->histories, history);
}

struct history_list LIST_OF(const struct history *);

/* Leaves one access for each ending_key(), and none of an earlier launch. */
static uint32_t prune(struct sanitizer *sanitizer, uint32_t number) {
    g_autoptr(GHashTable) endings = g_hash_table_new(NULL, NULL);
    AUTO_LIST struct history_list kept = {0};
    for (struct history *history; (history = history_at(sanitizer, number))->latest;
         number = history->before) {
        const struct access *access = access_at(sanitizer, history->latest);
        if (access->call_site->map == sanitizer->map &&
            g_hash_table_add(endings, GSIZE_TO_POINTER(ending_key(access, history->effect))))
            list_add(&kept, history);
    }
    for (unsigned i = kept.count; i-- > 0;) {
        const struct history *history = kept.items[i];
        number = extend(sanitizer, number, history->latest, history->effect);
        history_at(sanitizer, number)->prune_at = 2 * kept.count;
    }
    return number;
}

static uint32_t append(struct sanitizer *sanitizer, uint32_t number, const struct touch *touch) {
    const struct history *history = history_at(sanitizer, number);
    if (history->latest == touch->access && history->effect == touch->effect)
        return number;
    if (history->latest && ending_key(access_at(sanitizer, history->latest), history->effect) ==
                               ending_key(access_at(sanitizer, touch->access), touch->effect))
        number = history->before;
    else if (history->depth >= history->prune_at + SHORT_LIST)
        number = prune(sanitizer, number);
    return extend(sanitizer, number, touch->access, touch->effect);
}

static uint32_t advance(struct sanitizer *sanitizer, uint32_t number, const struct touch *touch,
                        struct range range) {
    struct memo *memo = &sanitizer->histories->memos[(number + 61 * touch->access) % MEMO_ENTRIES];
    if (memo->history != number || memo->access != touch->access || memo->effect != touch->effect) {
        check(sanitizer, history_at(sanitizer, number), touch, range);
        uint32_t result = touch->effect == EFFECT_WRITES ? 0 : append(sanitizer, number, touch);
        *memo = (struct memo){number, touch->access, touch->effect, result};
    }
    return touch->effect == EFFECT_WRITES ? touch->result : memo->result;
}

/* Returns whether all the bytes held values. */
static bool apply(struct sanitizer *sanitizer, struct range range, const struct touch *touch) {
    struct shadow *shadow = &sanitizer->histories->shadows[range.node];
    bool written = true;
    if (touch->effect != EFFECT_WRITES)
        deferred_on_use(sanitizer, range);
    for (uint32_t size, number; range.size > 0; range = range_after(range, size)) {
        size = shadow_run(shadow, range.address, range.size, &number);
        written &= history_at(sanitizer, number)->content == CONTENT_WRITTEN;
        uint32_t result = advance(sanitizer, number, touch, range);
        if (result != number)
            shadow_fill(shadow, range.address, size, result);
    }
    return written;
}

bool history_read(struct sanitizer *sanitizer, struct range range, uint32_t access) {
    return apply(sanitizer, range, &(struct touch){.access = access, .effect = EFFECT_READS});
}

void history_update(struct sanitizer *sanitizer, struct range range, uint32_t access) {
    apply(sanitizer, range, &(struct touch){.access = access, .effect = EFFECT_UPDATES});
}

void history_poll(struct sanitizer *sanitizer, struct range range, uint32_t access) {
    const struct history *history;
    history_run(sanitizer, range, &history);
    if (access_at(sanitizer, history->writer)->action == ACTION_READ)
        check_pair(sanitizer, history->writer, EFFECT_WRITES,
                   &(struct touch){.access = access, .effect = EFFECT_READS}, range);
}

static uint32_t filled_by(struct sanitizer *sanitizer, uint32_t number) {
    struct access *access = access_at(sanitizer, number);
    if (!access->history)
        access->history = history_new(
            sanitizer->histories, (struct history){.writer = number, .content = CONTENT_WRITTEN});
    return access->history;
}

void history_write(struct sanitizer *sanitizer, struct range range, uint32_t access) {
    apply(sanitizer, range,
          &(struct touch){access, EFFECT_WRITES, false, filled_by(sanitizer, access)});
}

/* A run's elements mostly have the same past, so only a change of it is looked into. */
static inline bool apply_strided(struct sanitizer *sanitizer, struct strided_range run,
                                 const struct touch *touch) {
    struct shadow *shadow = &sanitizer->histories->shadows[run.first.node];
    uint32_t before = UINT32_MAX, after = 0;
    bool written = true;
    for (struct range range = run.first; run.count-- > 0; range.address += (uint32_t)run.stride) {
        uint32_t *numbers = shadow_bytes(shadow, range.address);
        for (uint32_t i = 0; i < range.size; i++) {
            if (G_UNLIKELY(numbers[i] != before)) {
                before = numbers[i];
                written &= history_at(sanitizer, before)->content == CONTENT_WRITTEN;
                after = advance(sanitizer, before, touch, range_after(range, i));
            }
            numbers[i] = after;
        }
    }
    return written;
}

bool history_read_strided(struct sanitizer *sanitizer, struct strided_range run, uint32_t access) {
    uint32_t last = run.first.address + (run.count - 1) * (uint32_t)run.stride;
    uint32_t low = MIN(run.first.address, last), high = MAX(run.first.address, last);
    deferred_on_use(sanitizer, (struct range){run.first.node, low, high - low + run.first.size});
    return apply_strided(sanitizer, run, &(struct touch){.access = access, .effect = EFFECT_READS});
}

void history_write_strided(struct sanitizer *sanitizer, struct strided_range run, uint32_t access) {
    apply_strided(sanitizer, run,
                  &(struct touch){access, EFFECT_WRITES, false, filled_by(sanitizer, access)});
}

void history_rewrite(struct sanitizer *sanitizer, struct range range, uint32_t access) {
    apply(sanitizer, range,
          &(struct touch){access, EFFECT_WRITES, true, filled_by(sanitizer, access)});
}

struct piece {
    uint32_t size;
    uint32_t history;
};

struct piece_list LIST_OF(struct piece);

/* A stand-in has no source line, so bytes that it moves keep the kernel's write that made them. */
static uint32_t kernel_writer_after(const struct sanitizer *sanitizer, uint32_t access,
                                    const struct history *from) {
    if (!call_site_agent(access_at(sanitizer, access)->call_site)->stand_in || !from->writer)
        return 0;
    bool by_kernel = call_site_agent(access_at(sanitizer, from->writer)->call_site)->kernel;
    return by_kernel ? from->writer : from->kernel_writer;
}

struct byte_origin history_origin(const struct sanitizer *sanitizer,
                                  const struct history *history) {
    const struct access *writer = access_at(sanitizer, history->writer);
    return history->origin.access
               ? history->origin
               : (struct byte_origin){history->writer, writer->from - writer->to};
}

/* None if the copy itself fetches the bytes, from a tensor or from what an earlier launch left. */
static struct byte_origin origin_after(const struct sanitizer *sanitizer, const struct access *copy,
                                       const struct history *from) {
    if (!node_is_core(copy->from_node) || !from->writer ||
        access_at(sanitizer, from->writer)->call_site->map != sanitizer->map)
        return (struct byte_origin){0};
    struct byte_origin origin = history_origin(sanitizer, from);
    origin.shift += copy->from - copy->to;
    return origin;
}

static bool same_source(const struct history *a, const struct history *b) {
    return a->kernel_writer == b->kernel_writer && a->first_copy == b->first_copy &&
           a->content == b->content && a->origin.access == b->origin.access &&
           a->origin.shift == b->origin.shift;
}

/* An unrolled loop gives a page some dozens of writers. */
enum { MADE_SLOTS = 61 };

/* `made` caches the histories made for this access, so that equal ones are shared. */
static uint32_t copied_history(struct sanitizer *sanitizer, struct history history,
                               uint32_t made[MADE_SLOTS]) {
    uint32_t *slot =
        &made[(history.kernel_writer + history.first_copy + history.origin.access) % MADE_SLOTS];
    if (!*slot || !same_source(history_at(sanitizer, *slot), &history))
        *slot = history_new(sanitizer->histories, history);
    return *slot;
}

/*
 * The source is read in full first, because the destination may overlap it. Origins can cut the
 * destination into many pieces, so they are dropped from such a copy once the launch has had
 * enough.
 */
static struct piece_list copied_pieces(struct sanitizer *sanitizer, uint32_t access) {
    struct piece_list pieces = {0};
    const struct access *copy = access_at(sanitizer, access);
    struct range source = access_source(copy);
    bool follows_pieces = sanitizer->pieces_followed < MAX_PIECES_FOLLOWED;
    uint32_t made[MADE_SLOTS] = {0};
    for (struct piece piece; source.size > 0; source = range_after(source, piece.size)) {
        const struct history *from;
        piece.size = history_run(sanitizer, source, &from);
        struct history history = {.writer = access,
                                  .kernel_writer = kernel_writer_after(sanitizer, access, from),
                                  .content = from->content};
        if (history.content != CONTENT_WRITTEN)
            history.first_copy = from->first_copy ? from->first_copy : access;
        if (follows_pieces || piece.size == copy->size)
            history.origin = origin_after(sanitizer, copy, from);
        piece.history = copied_history(sanitizer, history, made);
        if (pieces.count > 0 && pieces.items[pieces.count - 1].history == piece.history)
            pieces.items[pieces.count - 1].size += piece.size;
        else
            list_add(&pieces, piece);
    }
    sanitizer->pieces_followed += pieces.count - MIN(pieces.count, 1);
    return pieces;
}

bool history_may_follow_copy(struct sanitizer *sanitizer) {
    return sanitizer->pieces_followed++ < MAX_PIECES_FOLLOWED;
}

void history_copy(struct sanitizer *sanitizer, uint32_t access) {
    AUTO_LIST struct piece_list pieces = copied_pieces(sanitizer, access);
    struct range range = access_destination(access_at(sanitizer, access));
    FOR_EACH (piece, pieces) {
        range.size = piece.size;
        apply(sanitizer, range, &(struct touch){access, EFFECT_WRITES, false, piece.history});
        range.address += piece.size;
    }
}

struct history_marker {
    struct sanitizer *sanitizer;
    void (*keep)(struct sanitizer *sanitizer, uint32_t access);
};

static void mark(void *context, uint32_t number) {
    const struct history_marker *marker = context;
    struct sanitizer *sanitizer = marker->sanitizer;
    while (pool_mark(&sanitizer->histories->pool, number)) {
        const struct history *history = history_at(sanitizer, number);
        marker->keep(sanitizer, history->writer);
        marker->keep(sanitizer, history->first_copy);
        marker->keep(sanitizer, history->kernel_writer);
        marker->keep(sanitizer, history->origin.access);
        marker->keep(sanitizer, history->latest);
        number = history->before;
    }
}

size_t histories_collect(struct sanitizer *sanitizer,
                         void (*keep)(struct sanitizer *sanitizer, uint32_t access)) {
    struct histories *histories = sanitizer->histories;
    struct history_marker marker = {sanitizer, keep};
    size_t work = 0;
    for (enum byte_content content = 0; content <= CONTENT_WRITTEN; content++)
        mark(&marker, histories->untouched[content]);
    for (unsigned node = 0; node < SHADOW_COUNT; node++)
        work += shadow_visit(&histories->shadows[node], mark, &marker);
    pool_sweep(&histories->pool);
    memset(histories->memos, 0, sizeof histories->memos);
    return work;
}

uint32_t histories_count(const struct histories *histories) {
    return histories->pool.count;
}
