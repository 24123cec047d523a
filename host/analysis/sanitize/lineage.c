#include "host/analysis/sanitize/lineage.h"

#include <xxhash.h>

#include "host/analysis/sanitize/bounds.h"
#include "host/analysis/sanitize/history.h"

enum { MOST_ADDITIONS = 1 << 16 };

/* A source register's, or a tile's of DST. */
struct tile_state {
    struct lineage lineage;
    const struct call_site *maker; /* the last operation */
    uint32_t undefined; /* if none of it has a value: the access that first moved those bytes */
    bool is_loaded;     /* of a source: since the last hand-over */
};

struct operands {
    struct tile_state sources[CRADLE_SOURCES];
};

struct core_registers {
    struct operands unpacked;
    struct operands handed_over[SOURCE_BANKS];
    unsigned signals;
    unsigned awaits;
    struct tile_state dst[DST_TILES];
    uint8_t formats[CRADLE_MAX_CBS];
};

struct lineages {
    GPtrArray *packed;   /* each different lineage once */
    GHashTable *numbers; /* 1 + the position of each in that */
    struct core_registers *cores[CRADLE_MAX_CORES];
};

/* There is no padding in the structure, so its bytes can stand for it. */
G_STATIC_ASSERT(sizeof(struct lineage) == 4 * sizeof(void *) + 4 * sizeof(uint32_t));

static unsigned hash_lineage(const void *lineage) {
    return (unsigned)XXH3_64bits(lineage, sizeof(struct lineage));
}

static gboolean lineages_equal(const void *one, const void *other) {
    return memcmp(one, other, sizeof(struct lineage)) == 0;
}

static struct core_registers *registers_new(const struct launch_map *map, unsigned core) {
    struct core_registers *registers = g_new0(struct core_registers, 1);
    FOR_EACH (region, map->regions[core]) {
        if (region.kind == REGION_CB)
            registers->formats[region.cb->index] = region.cb->format;
    }
    return registers;
}

struct lineages *lineages_new(const struct launch_map *map) {
    struct lineages *lineages = g_new0(struct lineages, 1);
    lineages->packed = g_ptr_array_new_with_free_func(g_free);
    lineages->numbers = g_hash_table_new(hash_lineage, lineages_equal);
    for (unsigned i = 0; i < map->risc_count; i++) {
        if (map->agents[i].kernel->risc == RISC_TRISC0)
            lineages->cores[map->agents[i].core] = registers_new(map, map->agents[i].core);
    }
    return lineages;
}

void lineages_free(struct lineages *lineages) {
    for (unsigned core = 0; core < CRADLE_MAX_CORES; core++)
        g_free(lineages->cores[core]);
    g_hash_table_unref(lineages->numbers);
    g_ptr_array_unref(lineages->packed);
    g_free(lineages);
}

static uint32_t number_of(struct lineages *lineages, const struct lineage *lineage) {
    unsigned known = GPOINTER_TO_UINT(g_hash_table_lookup(lineages->numbers, lineage));
    if (known)
        return known - 1;
    struct lineage *copy = g_memdup2(lineage, sizeof *lineage);
    g_ptr_array_add(lineages->packed, copy);
    g_hash_table_insert(lineages->numbers, copy, GUINT_TO_POINTER(lineages->packed->len));
    return lineages->packed->len - 1;
}

const struct lineage *lineage_of(const struct sanitizer *sanitizer, const struct access *access) {
    if (access->action != ACTION_PACK || access->call_site->map != sanitizer->map)
        return NULL;
    return sanitizer->lineages->packed->pdata[access->lineage];
}

static enum data_format coarser(enum data_format one, enum data_format other) {
    return format_bits(other) < format_bits(one) ? other : one;
}

static void merge(struct lineage *into, const struct lineage *from) {
    if (!into->unwritten && from->unwritten) {
        into->unwritten = from->unwritten;
        into->unwritten_address = from->unwritten_address;
        into->unwritten_core = from->unwritten_core;
        into->unwritten_padding = from->unwritten_padding;
    }
    into->earlier = into->product ? into->earlier : from->earlier;
    into->product = into->product ?: from->product;
    into->stale = into->stale ?: from->stale;
    into->additions = MAX(into->additions, from->additions);
    if (from->phases && (!into->phases || from->phases < into->phases))
        into->phases = from->phases;
    into->format = coarser(into->format, from->format);
    into->has_16_bit_dst |= from->has_16_bit_dst;
}

static struct core_registers *registers_of(const struct sanitizer *sanitizer,
                                           const struct thread_state *queue) {
    return sanitizer->lineages->cores[queue->agent->core];
}

static uint32_t new_access(struct sanitizer *sanitizer, struct thread_state *queue,
                           const struct tensix_step *step, enum action action) {
    uint32_t number =
        thread_new_access(sanitizer, queue, thread_call_site(sanitizer, queue, step->site), action);
    struct access *access = access_at(sanitizer, number);
    access->from_node = access->to_node = (uint8_t)queue->agent->core;
    access->from = access->to = step->memory.address;
    access->size = step->memory.bytes;
    return number;
}

static struct range row_of(const struct access *access, const struct step_memory *memory,
                           unsigned row) {
    return (struct range){access->to_node, memory->address + row * memory->stride, memory->bytes};
}

/* Of the pack whose bytes lie there, wherever they have been moved since. */
static void inherit(const struct sanitizer *sanitizer, const struct history *history,
                    struct lineage *lineage) {
    const struct lineage *packed =
        history->writer
            ? lineage_of(sanitizer, access_at(sanitizer, history_origin(sanitizer, history).access))
            : NULL;
    if (packed)
        merge(lineage, packed);
}

/* Returns the access that first moved them, if no byte has a value. */
static uint32_t note_gaps(const struct sanitizer *sanitizer, uint32_t number,
                          const struct step_memory *memory, struct lineage *lineage) {
    const struct access *access = access_at(sanitizer, number);
    struct history_gaps worst = {0};
    uint32_t total = 0;
    for (unsigned row = 0; row < memory->rows; row++) {
        struct history_gaps gaps = history_gaps(sanitizer, row_of(access, memory, row));
        total += gaps.size;
        if (gaps.history && (!worst.history || gaps.history->content < worst.history->content))
            worst = gaps;
    }
    if (!worst.history)
        return 0;
    bool is_padding = worst.history->content == CONTENT_PADDING;
    merge(lineage, &(struct lineage){.unwritten = access->call_site,
                                     .unwritten_address = worst.address,
                                     .unwritten_core = access->to_node,
                                     .unwritten_padding = is_padding});
    if (is_padding || total < memory->rows * memory->bytes)
        return 0;
    return worst.history->first_copy ?: number;
}

void lineage_on_unpack(struct sanitizer *sanitizer, struct thread_state *queue,
                       const struct tensix_step *step) {
    const struct step_memory *memory = &step->memory;
    struct core_registers *registers = registers_of(sanitizer, queue);
    struct tile_state *source = &registers->unpacked.sources[memory->source];
    uint32_t number = new_access(sanitizer, queue, step, ACTION_UNPACK);
    const struct access *access = access_at(sanitizer, number);
    bool is_first_part = !source->is_loaded, written = true;
    if (is_first_part)
        *source = (struct tile_state){.lineage.format = registers->formats[memory->cb],
                                      .is_loaded = true};
    const struct history *history;
    history_run(sanitizer, (struct range){access->to_node, memory->address, 1}, &history);
    inherit(sanitizer, history, &source->lineage);
    for (unsigned row = 0; row < memory->rows; row++)
        written &= history_read(sanitizer, row_of(access, memory, row), number);
    uint32_t undefined = written ? 0 : note_gaps(sanitizer, number, memory, &source->lineage);
    if (is_first_part || !undefined)
        source->undefined = undefined;
}

void lineage_on_sources(struct sanitizer *sanitizer, const struct thread_state *queue,
                        const struct tensix_step *step) {
    struct core_registers *registers = registers_of(sanitizer, queue);
    if (step->kind == STEP_AWAIT) {
        registers->awaits++;
        return;
    }
    registers->handed_over[registers->signals++ % SOURCE_BANKS] = registers->unpacked;
    for (unsigned i = 0; i < CRADLE_SOURCES; i++)
        registers->unpacked.sources[i].is_loaded = false;
}

/* A product with zero has a value, and a matmul by blocks keeps one operand from tile to tile. */
static void take_operands(struct tile_state *result, const struct operands *operands,
                          const struct step_math *math) {
    for (const struct tile_state *source = operands->sources;
         source < operands->sources + CRADLE_SOURCES; source++) {
        if (source->is_loaded || math->unit == MATH_MATMUL)
            merge(&result->lineage, &source->lineage);
        if (source->is_loaded && !math->multiplies)
            result->undefined = result->undefined ?: source->undefined;
    }
}

/* An SFPU function of several tiles may choose among them, as a mask does. */
static struct tile_state take_tiles(const struct tile_state *dst, unsigned tiles) {
    struct tile_state result = {0};
    bool is_one = __builtin_popcount(tiles) == 1;
    for (; tiles; tiles &= tiles - 1) {
        const struct tile_state *tile = &dst[__builtin_ctz(tiles)];
        merge(&result.lineage, &tile->lineage);
        result.maker = tile->maker;
        result.undefined = is_one ? tile->undefined : 0;
    }
    return result;
}

/* A matmul or a sum is meant to add to its own line's result, but mul_tiles() seldom is. */
static void note_operation(struct tile_state *result, const struct step_math *math,
                           const struct call_site *call_site, bool has_16_bit_dst) {
    struct lineage own = {.phases = math->multiplies ? math->phases : 0,
                          .has_16_bit_dst = has_16_bit_dst};
    if (math->multiplies && math->accumulates &&
        (result->maker != call_site || math->unit == MATH_ELTWISE)) {
        own.product = call_site;
        own.earlier = result->maker;
    }
    if (has_16_bit_dst && (math->multiplies || math->accumulates))
        own.additions = MIN(result->lineage.additions + math->phases, MOST_ADDITIONS);
    merge(&result->lineage, &own);
    result->maker = call_site;
}

void lineage_on_math(struct sanitizer *sanitizer, struct thread_state *queue,
                     const struct tensix_step *step) {
    struct core_registers *registers = registers_of(sanitizer, queue);
    const struct step_math *math = &step->math;
    struct tile_state result = take_tiles(registers->dst, math->reads);
    note_operation(&result, math, thread_call_site(sanitizer, queue, step->site),
                   !kernel_has_32_bit_dst(queue->agent->kernel));
    if (math->unit != MATH_SFPU)
        take_operands(&result, &registers->handed_over[(registers->awaits - 1) % SOURCE_BANKS],
                      math);
    for (unsigned tiles = math->writes; tiles; tiles &= tiles - 1)
        registers->dst[__builtin_ctz(tiles)] = result;
}

/* A page that another agent has read since it was packed holds a result, and no partial sum. */
static void add_to_page(struct sanitizer *sanitizer, uint32_t number,
                        const struct step_memory *memory, struct tile_state *result) {
    const struct access *pack = access_at(sanitizer, number);
    const struct history *history;
    history_run(sanitizer, (struct range){pack->to_node, memory->address, 1}, &history);
    inherit(sanitizer, history, &result->lineage);
    if (history->latest && access_at(sanitizer, history->latest)->action != ACTION_UNPACK)
        merge(&result->lineage, &(struct lineage){.stale = pack->call_site});
    uint32_t undefined = note_gaps(sanitizer, number, memory, &result->lineage);
    result->undefined = result->undefined ?: undefined;
}

void lineage_on_pack(struct sanitizer *sanitizer, struct thread_state *queue,
                     const struct tensix_step *step) {
    const struct step_memory *memory = &step->memory;
    const struct core_registers *registers = registers_of(sanitizer, queue);
    uint32_t number = new_access(sanitizer, queue, step, ACTION_PACK);
    if (memory->is_astray)
        bounds_check(sanitizer, thread_call_site(sanitizer, queue, step->site),
                     row_of(access_at(sanitizer, number), memory, 0), EFFECT_WRITES);
    struct tile_state result = {0};
    if (!memory->is_blank)
        result = registers->dst[memory->dst];
    if (memory->accumulates)
        add_to_page(sanitizer, number, memory, &result);
    result.lineage.format = coarser(result.lineage.format, registers->formats[memory->cb]);
    struct access *access = access_at(sanitizer, number);
    access->lineage = number_of(sanitizer->lineages, &result.lineage);
    for (unsigned row = 0; row < memory->rows; row++) {
        if (result.undefined)
            history_write_undefined(sanitizer, row_of(access, memory, row), number,
                                    result.undefined);
        else
            history_write(sanitizer, row_of(access, memory, row), number);
    }
}

static void keep_all(struct sanitizer *sanitizer, const struct tile_state *tiles, size_t count,
                     void (*keep)(struct sanitizer *sanitizer, uint32_t access)) {
    for (size_t i = 0; i < count; i++)
        keep(sanitizer, tiles[i].undefined);
}

void lineages_collect(struct sanitizer *sanitizer,
                      void (*keep)(struct sanitizer *sanitizer, uint32_t access)) {
    for (unsigned core = 0; core < CRADLE_MAX_CORES; core++) {
        const struct core_registers *registers = sanitizer->lineages->cores[core];
        if (!registers)
            continue;
        keep_all(sanitizer, registers->dst, DST_TILES, keep);
        keep_all(sanitizer, registers->unpacked.sources, CRADLE_SOURCES, keep);
        for (unsigned bank = 0; bank < SOURCE_BANKS; bank++)
            keep_all(sanitizer, registers->handed_over[bank].sources, CRADLE_SOURCES, keep);
    }
}
