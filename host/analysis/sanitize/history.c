#include "host/analysis/sanitize/history.h"

#include "host/analysis/sanitize/counters.h"
#include "host/analysis/sanitize/deferred.h"

enum { MEMO_ENTRIES = 512, SHORT_LIST = 8, MAX_PIECES_FOLLOWED = 1 << 16 };

/* An access has been checked against a history, and led to this one. */
struct memo {
    uint32_t history;
    uint32_t access;
    uint32_t effect;
    uint32_t result;
};

struct histories {
    struct pool pool;
    struct shadow_lines lines;
    struct shadow shadows[SHADOW_COUNT];
    uint32_t untouched[CONTENT_WRITTEN + 1]; /* by content */
    struct memo memos[MEMO_ENTRIES];
};

/* The number of a history has SHADOW_FLAG if its bytes hold values. */
static inline uint32_t pool_number(uint32_t number) {
    return number & ~SHADOW_FLAG;
}

static inline struct history *history_at(const struct sanitizer *sanitizer, uint32_t number) {
    return pool_at(&sanitizer->histories->pool, pool_number(number));
}

static inline struct shadow *shadow_of(const struct sanitizer *sanitizer, struct range range) {
    return &sanitizer->histories->shadows[range.node];
}

static inline uint32_t history_new(struct histories *histories, struct history history) {
    uint32_t number = pool_take(&histories->pool);
    *(struct history *)pool_at(&histories->pool, number) = history;
    return history.content == CONTENT_WRITTEN ? number | SHADOW_FLAG : number;
}

struct histories *histories_new(void) {
    struct histories *histories = g_new0(struct histories, 1);
    pool_init(&histories->pool, sizeof(struct history));
    lines_init(&histories->lines);
    for (unsigned node = 0; node < SHADOW_COUNT; node++)
        histories->shadows[node].lines = &histories->lines;
    for (enum byte_content content = CONTENT_PADDING; content <= CONTENT_WRITTEN; content++)
        histories->untouched[content] =
            history_new(histories, (struct history){.content = content});
    return histories;
}

void histories_free(struct histories *histories) {
    for (unsigned node = 0; node < SHADOW_COUNT; node++)
        shadow_clear(&histories->shadows[node]);
    lines_clear(&histories->lines);
    pool_clear(&histories->pool);
    g_free(histories);
}

uint32_t history_run(const struct sanitizer *sanitizer, struct range range,
                     const struct history **history) {
    uint32_t number;
    uint32_t size = shadow_run(shadow_of(sanitizer, range), range.address, range.size, &number);
    *history = history_at(sanitizer, number);
    return size;
}

bool history_skip_written(const struct sanitizer *sanitizer, struct range *range) {
    *range = range_after(
        *range, shadow_flagged_run(shadow_of(sanitizer, *range), range->address, range->size));
    return range->size > 0;
}

struct history_gaps history_gaps(const struct sanitizer *sanitizer, struct range range) {
    struct history_gaps gaps = {0};
    for (uint32_t size; history_skip_written(sanitizer, &range); range = range_after(range, size)) {
        const struct history *history;
        size = history_run(sanitizer, range, &history);
        if (!gaps.history || history->content < gaps.history->content)
            gaps = (struct history_gaps){gaps.size, range.address, history};
        gaps.size += size;
    }
    return gaps;
}

void history_reset(struct sanitizer *sanitizer, struct range range, enum byte_content content) {
    shadow_fill(shadow_of(sanitizer, range), range.address, range.size,
                sanitizer->histories->untouched[content]);
}

/* One effect of an access, as it is applied to a range. */
struct touch {
    uint32_t access;
    enum effect effect;
    bool ignores_reads;
    uint32_t result; /* of a write: the history that it leaves, or 0 if it is only checked */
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
static inline uint64_t ending_key(const struct access *access, enum effect effect) {
    uint64_t key = (uint64_t)access->moment.agent << 2 | effect;
    if (!access_is_transfer(access))
        return key;
    const struct noc_route *route = &access->route;
    uint64_t way = route->noc << 24 | route->vc << 16 | route->trid << 8 | route->node;
    return (way << 8 | access->action << 1 | route->posted) << 24 | key;
}

/* Changed in place: a copy of a structure that has just been put together stalls the processor. */
static inline uint32_t extend(struct sanitizer *sanitizer, uint32_t number, uint32_t access,
                              enum effect effect) {
    const struct history *before = history_at(sanitizer, number);
    uint32_t result = pool_take(&sanitizer->histories->pool) | (number & SHADOW_FLAG);
    struct history *history = history_at(sanitizer, result);
    *history = *before;
    history->latest = access;
    history->effect = effect;
    history->before = number;
    history->depth = before->depth + 1;
    history->updated = before->updated || effect == EFFECT_UPDATES;
    return result;
}

struct history_list LIST_OF(const struct history *);

/* Leaves one access for each ending_key(), and none of an earlier launch. */
G_GNUC_NO_INLINE static uint32_t prune(struct sanitizer *sanitizer, uint32_t number) {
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

/* The history without its latest access, if the touch makes that one redundant. */
static inline uint32_t without_superseded(const struct sanitizer *sanitizer, uint32_t number,
                                          const struct touch *touch) {
    const struct history *history = history_at(sanitizer, number);
    bool superseded = touch->effect != EFFECT_WRITES && history->latest &&
                      ending_key(access_at(sanitizer, history->latest), history->effect) ==
                          ending_key(access_at(sanitizer, touch->access), touch->effect);
    return superseded ? history->before : number;
}

static uint32_t append(struct sanitizer *sanitizer, uint32_t number, const struct touch *touch) {
    const struct history *history = history_at(sanitizer, number);
    if (history->depth >= history->prune_at + SHORT_LIST)
        number = prune(sanitizer, number);
    return extend(sanitizer, number, touch->access, touch->effect);
}

struct touch_context {
    struct sanitizer *sanitizer;
    const struct touch *touch;
    unsigned node;
};

static uint32_t advance(void *context, uint32_t number, uint32_t address, uint32_t size) {
    const struct touch_context *at = context;
    struct sanitizer *sanitizer = at->sanitizer;
    const struct touch *touch = at->touch;
    number = without_superseded(sanitizer, number, touch);
    struct memo *memo = &sanitizer->histories->memos[(number + 61 * touch->access) % MEMO_ENTRIES];
    if (memo->history != number || memo->access != touch->access || memo->effect != touch->effect) {
        check(sanitizer, history_at(sanitizer, number), touch,
              (struct range){at->node, address, size});
        uint32_t result = touch->effect == EFFECT_WRITES ? 0 : append(sanitizer, number, touch);
        *memo = (struct memo){number, touch->access, touch->effect, result};
    }
    return touch->effect != EFFECT_WRITES ? memo->result : touch->result ?: number;
}

/* What an access does to a shadow: an enum effect, or one of these. */
enum { RULE_CHECKS = EFFECT_UPDATES + 1, RULE_COPIES };

static uint64_t rule_key(uint32_t access, unsigned rule) {
    return (uint64_t)rule << 61 | (uint64_t)access << 29;
}

static struct shadow_rule rule_of(struct touch_context *context) {
    const struct touch *touch = context->touch;
    bool only_checks = touch->effect == EFFECT_WRITES && !touch->result;
    return (struct shadow_rule){rule_key(touch->access, only_checks ? RULE_CHECKS : touch->effect),
                                advance, context};
}

/* Returns whether all the bytes held values. */
static inline bool apply(struct sanitizer *sanitizer, struct range range,
                         const struct touch *touch) {
    if (touch->effect != EFFECT_WRITES)
        deferred_on_use(sanitizer, range);
    struct touch_context context = {sanitizer, touch, range.node};
    return shadow_change(shadow_of(sanitizer, range), range.address, range.size, rule_of(&context));
}

/* Every transfer comes here, so these two each get a copy of the code, with the effect folded in.
 */
#define PER_TRANSFER __attribute__((flatten))

PER_TRANSFER bool history_read(struct sanitizer *sanitizer, struct range range, uint32_t access) {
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
    if (!access->history) {
        access->history = history_new(sanitizer->histories, (struct history){0}) | SHADOW_FLAG;
        struct history *history = history_at(sanitizer, access->history);
        history->writer = number;
        history->content = CONTENT_WRITTEN;
    }
    return access->history;
}

PER_TRANSFER void history_write_as(struct sanitizer *sanitizer, struct range range, uint32_t access,
                                   uint32_t writer) {
    apply(sanitizer, range,
          &(struct touch){access, EFFECT_WRITES, false, filled_by(sanitizer, writer)});
}

void history_write(struct sanitizer *sanitizer, struct range range, uint32_t access) {
    history_write_as(sanitizer, range, access, access);
}

void history_write_undefined(struct sanitizer *sanitizer, struct range range, uint32_t access,
                             uint32_t first_copy) {
    const struct history after = {
        .writer = access, .first_copy = first_copy, .content = CONTENT_UNWRITTEN};
    apply(sanitizer, range,
          &(struct touch){access, EFFECT_WRITES, false, history_new(sanitizer->histories, after)});
}

static bool apply_strided(struct sanitizer *sanitizer, struct strided_range run,
                          const struct touch *touch) {
    struct touch_context context = {sanitizer, touch, run.first.node};
    const struct shadow_rule rule = rule_of(&context);
    return shadow_change_strided(shadow_of(sanitizer, run.first), run.first.address, run.first.size,
                                 run.stride, run.count, &rule);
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

struct copy_context {
    struct sanitizer *sanitizer;
    uint32_t access;
    bool keeps_origins;
    uint32_t made_count;
    uint32_t made[MADE_SLOTS]; /* histories of this access, so that equal ones are shared */
};

static uint32_t copied_history(void *context, uint32_t number, uint32_t address, uint32_t size) {
    (void)address, (void)size;
    struct copy_context *copy = context;
    struct sanitizer *sanitizer = copy->sanitizer;
    const struct history *from = history_at(sanitizer, number);
    struct history history = {.writer = copy->access,
                              .kernel_writer = kernel_writer_after(sanitizer, copy->access, from),
                              .content = from->content};
    if (history.content != CONTENT_WRITTEN)
        history.first_copy = from->first_copy ?: copy->access;
    if (copy->keeps_origins)
        history.origin = origin_after(sanitizer, access_at(sanitizer, copy->access), from);
    uint32_t hash = history.kernel_writer + history.first_copy + history.origin.access;
    uint32_t *slot = &copy->made[hash % MADE_SLOTS];
    if (!*slot || !same_source(history_at(sanitizer, *slot), &history)) {
        *slot = history_new(sanitizer->histories, history);
        sanitizer->pieces_followed += copy->made_count++ > 0;
    }
    return *slot;
}

bool history_may_follow_copy(struct sanitizer *sanitizer) {
    return sanitizer->pieces_followed++ < MAX_PIECES_FOLLOWED;
}

/* Origins can take a history for each element, so in the end only a copy of one piece has any. */
void history_copy(struct sanitizer *sanitizer, uint32_t access) {
    const struct range from = access_source(access_at(sanitizer, access));
    const struct range to = access_destination(access_at(sanitizer, access));
    apply(sanitizer, to, &(struct touch){.access = access, .effect = EFFECT_WRITES});
    const struct history *first;
    struct copy_context copy = {sanitizer, access,
                                .keeps_origins = sanitizer->pieces_followed < MAX_PIECES_FOLLOWED ||
                                                 history_run(sanitizer, from, &first) == from.size};
    shadow_copy(shadow_of(sanitizer, to), to.address, shadow_of(sanitizer, from), from.address,
                from.size,
                &(struct shadow_rule){rule_key(access, RULE_COPIES), copied_history, &copy});
}

struct history_marker {
    struct sanitizer *sanitizer;
    void (*keep)(struct sanitizer *sanitizer, uint32_t access);
};

static void mark(void *context, uint32_t number) {
    const struct history_marker *marker = context;
    struct sanitizer *sanitizer = marker->sanitizer;
    while (pool_mark(&sanitizer->histories->pool, pool_number(number))) {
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
    lines_forget(&histories->lines);
    size_t work = lines_visit(&histories->lines, mark, &marker);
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
