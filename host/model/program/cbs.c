/* The circular buffers of a program, and their places in L1, with those of its scratchpads. */
#include <inttypes.h>

#include "host/base/numbers.h"
#include "host/model/chip/cores.h"
#include "host/model/program/spec.h"

enum { MAX_PAGES = 65535, GUARD_ALIGNMENT = 64, MAX_GUARD_BYTES = 4096 };

const struct cb *program_cb(const struct program *program, unsigned core, unsigned index) {
    FOR_EACH (cb, program->cbs) {
        if (cb->index == index && core_list_find(&cb->cores, core) >= 0)
            return cb;
    }
    return NULL;
}

bool cb_back_with_tensor(struct cb *cb, uint32_t offset, GError **error) {
    const struct tensor *tensor = cb->tensor;
    if (tensor->memory != MEMORY_L1)
        return fail_at(error, cb->origin, "'%s' cannot back a CB, since it is not in L1",
                       tensor->name);
    if (!program_check_range(cb->origin, "address_offset", offset, 0, tensor->bank_bytes - 1,
                             error))
        return false;
    if (offset % L1_ALIGNMENT != 0)
        return fail_at(error, cb->origin, "address_offset: %u is not a multiple of %d", offset,
                       L1_ALIGNMENT);
    cb->address = tensor->address + offset;
    cb->total_bytes = tensor->bank_bytes - offset;
    cb->page_bytes = tensor->page_stride;
    cb->format = tensor->dtype;
    cb->tile = tensor->tile;
    cb->cores = tensor->shard.cores;
    return true;
}

bool cb_set_backed_size(struct cb *cb, uint32_t total_bytes, GError **error) {
    const struct tensor *tensor = cb->tensor;
    if (total_bytes > cb->total_bytes)
        return fail_at(error, cb->origin,
                       "total_size: %u bytes from offset %u overrun the %u that '%s' has on a core",
                       total_bytes, cb->address - tensor->address, tensor->bank_bytes,
                       tensor->name);
    cb->total_bytes = total_bytes;
    return true;
}

static bool check_sizes(const struct board *board, const struct cb *cb, GError **error) {
    if (!program_check_range(cb->origin, "buffer_index", cb->index, 0, board->cb_count - 1,
                             error) ||
        !program_check_range(cb->origin, "page_size", cb->page_bytes, 1, board->l1_bytes, error) ||
        !program_check_range(cb->origin, "total_size", cb->total_bytes, 1, UINT32_MAX, error))
        return false;
    if (cb->total_bytes % cb->page_bytes != 0)
        return fail_at(error, cb->origin, "CB %u: total_size %u is not a multiple of page_size %u",
                       cb->index, cb->total_bytes, cb->page_bytes);
    return cb->total_bytes / cb->page_bytes <= MAX_PAGES ||
           fail_at(error, cb->origin, "CB %u has %u pages, but the hardware counts at most %d",
                   cb->index, cb->total_bytes / cb->page_bytes, MAX_PAGES);
}

/* Unlike a tensor's, its faces may have any number of rows: a pooling's have one for each input. */
static bool check_tile(const struct cb *cb, GError **error) {
    return tile_shape_exists(cb->tile) ||
           fail_at(error, cb->origin,
                   "there is no tile of %u x %u: a buffer's tile is 1 to 16 or 32 high, and 16 or "
                   "32 wide",
                   cb->tile.height, cb->tile.width);
}

bool program_add_cb(struct program *program, const struct cb *cb, GError **error) {
    if (!check_sizes(program->chip->board, cb, error) || !check_tile(cb, error))
        return false;
    FOR_EACH (other, program->cbs) {
        int core =
            other->index == cb->index ? core_list_first_shared(&cb->cores, &other->cores) : -1;
        if (core < 0)
            continue;
        g_autofree char *where = origin_brief(other->origin);
        return fail_at(error, cb->origin, CORE_FORMAT " already has CB %u, from %s",
                       CORE_XY(program->chip, core), cb->index, where);
    }
    program_use_tensor(program, cb->tensor);
    list_add(&program->cbs, g_memdup2(cb, sizeof *cb));
    return true;
}

/* The indices from `first` on that share its memory. */
static struct cb_list sharers_of(const struct program *program, unsigned first) {
    struct cb_list sharers = {.items = &program->cbs.items[first], .count = 1};
    while (first + sharers.count < program->cbs.count &&
           sharers.items[sharers.count]->shares_memory)
        sharers.count++;
    return sharers;
}

/* One attempt to place everything, upwards. */
struct placement {
    const struct chip *chip;
    uint32_t limit;
    bool guarded;
    uint64_t ends[CRADLE_MAX_CORES]; /* how far each core's L1 is taken */
};

static uint32_t guard_for(const struct placement *placement, uint32_t page_bytes) {
    return placement->guarded
               ? (uint32_t)MIN(round_up(page_bytes, GUARD_ALIGNMENT), MAX_GUARD_BYTES)
               : 0;
}

/* Takes the bytes at one address on all those cores. Returns where they end. */
static uint64_t take_memory(struct placement *placement, const struct core_list *cores,
                            uint64_t bytes, uint32_t *address) {
    uint64_t start = 0;
    for (unsigned i = 0; i < cores->count; i++)
        start = MAX(start, placement->ends[cores->cores[i]]);
    *address = (uint32_t)round_up(start, placement->chip->board->dram_alignment);
    for (unsigned i = 0; i < cores->count; i++)
        placement->ends[cores->cores[i]] = *address + bytes;
    return *address + bytes;
}

static const char *describe_limit(const struct chip *chip, uint32_t l1_limit) {
    if (l1_limit < chip->l1_small_start)
        return "the tensors start";
    return chip_l1_small_size(chip) ? "L1_SMALL starts" : "L1 ends";
}

static bool refuse_too_large(const struct placement *placement, struct origin origin,
                             const char *what, uint64_t end, GError **error) {
    return fail_at(error, origin,
                   "%s does not fit in L1: it would end at %" PRIu64 ", but %s at %u", what, end,
                   describe_limit(placement->chip, placement->limit), placement->limit);
}

static bool place_sharers(struct placement *placement, struct cb_list sharers, GError **error) {
    const struct cb *first = sharers.items[0];
    uint32_t guard_bytes = 0, address = 0;
    FOR_EACH (cb, sharers)
        guard_bytes = MAX(guard_bytes, guard_for(placement, cb->page_bytes));
    uint64_t end =
        take_memory(placement, &first->cores, (uint64_t)first->total_bytes + guard_bytes, &address);
    FOR_EACH (cb, sharers) {
        cb->address = address;
        cb->guard_bytes = guard_bytes;
    }
    g_autofree char *what = g_strdup_printf("CB %u", first->index);
    return end <= placement->limit || refuse_too_large(placement, first->origin, what, end, error);
}

static bool place_scratchpad(struct placement *placement, struct scratchpad *pad, GError **error) {
    pad->guard_bytes = guard_for(placement, MAX_GUARD_BYTES); /* it has no pages to go by */
    uint64_t end =
        take_memory(placement, &pad->cores, pad->bytes + pad->guard_bytes, &pad->address);
    g_autofree char *what = g_strconcat("scratch::", pad->name, NULL);
    return end <= placement->limit || refuse_too_large(placement, pad->origin, what, end, error);
}

static bool place_all(const struct program *program, uint32_t start, uint32_t limit, bool guarded,
                      GError **error) {
    struct placement placement = {program->chip, limit, guarded, {0}};
    for (unsigned core = 0; core < CRADLE_MAX_CORES; core++)
        placement.ends[core] = start;
    for (unsigned i = 0; i < program->cbs.count; i++) {
        const struct cb *cb = program->cbs.items[i];
        if (!cb->tensor && !cb->shares_memory &&
            !place_sharers(&placement, sharers_of(program, i), error))
            return false;
    }
    FOR_EACH (scratchpad, program->scratchpads) {
        if (!place_scratchpad(&placement, scratchpad, error))
            return false;
    }
    FOR_EACH (kernel, program->kernels)
        spec_pass_scratchpads(kernel);
    return true;
}

/* Guards shrink when room is short, so that whatever fits on the card fits here. */
bool program_place_cbs(struct program *program, uint32_t l1_limit, GError **error) {
    return place_all(program, program->chip->l1_first_free, l1_limit, true, NULL) ||
           place_all(program, program->chip->l1_first_free, l1_limit, false, NULL) ||
           place_all(program, program->chip->l1_floor, l1_limit, false, NULL) ||
           place_all(program, program->chip->l1_first_free, l1_limit, false, error);
}
