/* The circular buffers of a program, and their places in L1. */
#include <inttypes.h>

#include "host/base/numbers.h"
#include "host/case/cores.h"
#include "host/case/sections.h"

enum { MAX_PAGES = 65535, GUARD_ALIGNMENT = 64, MAX_GUARD_BYTES = 4096 };

#define FORMAT_KEYS "buffer_index", "data_format", "page_size", "tile"

static const char *const CB_KEYS[] = {
    FORMAT_KEYS, "format_descriptors", "core_ranges", "total_size",
    "tensor",    "address_offset",     NULL,
};

/* The memory of one entry, which a run of the program's indices shares. */
struct memory_block {
    unsigned first;
    unsigned count;
};

const struct cb *program_cb(const struct program *program, unsigned core, unsigned index) {
    for (unsigned i = 0; i < program->cbs->len; i++) {
        const struct cb *cb = program->cbs->pdata[i];
        if (cb->index == index && core_list_find(&cb->cores, core) >= 0)
            return cb;
    }
    return NULL;
}

static bool check_index(const struct reader *reader, const struct item *item, const struct cb *cb,
                        const struct program *program) {
    if (cb->total_bytes % cb->page_bytes != 0)
        return refuse(reader, item, "CB %u: total_size %u is not a multiple of page_size %u",
                      cb->index, cb->total_bytes, cb->page_bytes);
    if (cb->total_bytes / cb->page_bytes > MAX_PAGES)
        return refuse(reader, item, "CB %u has %u pages, but the hardware counts at most %d",
                      cb->index, cb->total_bytes / cb->page_bytes, MAX_PAGES);
    for (unsigned i = 0; i < program->cbs->len; i++) {
        const struct cb *other = program->cbs->pdata[i];
        int core = other->index == cb->index ? shared_core(&cb->cores, &other->cores) : -1;
        if (core >= 0)
            return refuse(reader, item, CORE_FORMAT " already has CB %u, from line %u",
                          CORE_XY(reader, core), cb->index, other->origin.line);
    }
    return true;
}

/* `cb` comes with all that the indices of its entry share. */
static bool read_index(const struct reader *reader, const struct item *item, struct cb cb,
                       struct program *program) {
    const struct board *board = reader->test_case->chip.board;
    cb.origin = item->origin;
    if (!require_key(reader, item, "buffer_index") ||
        !(cb.tensor ||
          (require_key(reader, item, "data_format") && require_key(reader, item, "page_size"))) ||
        !read_unsigned(reader, item_get(item, "buffer_index"), 0, board->cb_count - 1, &cb.index) ||
        !read_format(reader, item_get(item, "data_format"), &cb.format) ||
        !read_unsigned(reader, item_get(item, "page_size"), 1, board->l1_bytes, &cb.page_bytes) ||
        !read_tile(reader, item_get(item, "tile"), &cb.tile) ||
        !check_index(reader, item, &cb, program))
        return false;
    g_ptr_array_add(program->cbs, g_memdup2(&cb, sizeof cb));
    return true;
}

static bool read_indices(const struct reader *reader, const struct item *entry,
                         const struct cb *shared, struct program *program) {
    const struct item *descriptors = item_get(entry, "format_descriptors");
    if (!descriptors)
        return read_index(reader, entry, *shared, program);
    for (const char *const *key = NAMES(FORMAT_KEYS); *key; key++) {
        if (item_get(entry, *key))
            return refuse(reader, item_get(entry, *key),
                          "'%s' belongs inside each of the format_descriptors", *key);
    }
    if (!check_length(reader, descriptors, 1, CRADLE_MAX_CBS))
        return false;
    FOR_EACH_ITEM (descriptor, descriptors) {
        if (!check_keys(reader, descriptor, NAMES(FORMAT_KEYS), 0) ||
            !read_index(reader, descriptor, *shared, program))
            return false;
    }
    return true;
}

static uint32_t bytes_per_core(const struct tensor *tensor) {
    uint32_t most = 0;
    for (unsigned core = 0; core < tensor->chip->core_count; core++)
        most = MAX(most, tensor_extent(tensor, core));
    return most;
}

/* The tensor gives whatever the entry leaves out. */
static bool read_backed(const struct reader *reader, const struct item *entry, struct cb *cb) {
    const struct tensor *tensor = cb->tensor;
    if (tensor->memory != MEMORY_L1)
        return refuse(reader, item_get(entry, "tensor"),
                      "'%s' cannot back a CB, since it is not in L1", tensor->name);
    uint32_t room = bytes_per_core(tensor), offset = 0;
    const struct item *offset_item = item_get(entry, "address_offset");
    if (!read_unsigned(reader, offset_item, 0, room - 1, &offset))
        return false;
    if (offset % L1_ALIGNMENT != 0)
        return refuse(reader, offset_item, "address_offset: %u is not a multiple of %d", offset,
                      L1_ALIGNMENT);
    cb->address = tensor->address + offset;
    cb->total_bytes = room - offset;
    cb->page_bytes = tensor->page_stride;
    cb->format = tensor->dtype;
    cb->tile = tensor->tile;
    cb->cores = tensor->shard.cores;
    const struct item *total = item_get(entry, "total_size");
    if (!read_unsigned(reader, total, 1, UINT32_MAX, &cb->total_bytes))
        return false;
    if (cb->total_bytes > room - offset)
        return refuse(reader, total,
                      "total_size: %u bytes from offset %u overrun the %u that "
                      "'%s' has on a core",
                      cb->total_bytes, offset, room, tensor->name);
    return (cb->cores.count > 0 && !item_get(entry, "core_ranges")) ||
           read_cores(reader, entry, &cb->cores);
}

static bool read_static(const struct reader *reader, const struct item *entry, struct cb *cb) {
    if (item_get(entry, "address_offset"))
        return refuse(reader, item_get(entry, "address_offset"),
                      "address_offset counts from a 'tensor', but there is none");
    cb->tile = (struct tile){32, 32};
    return require_key(reader, entry, "total_size") &&
           read_unsigned(reader, item_get(entry, "total_size"), 1, UINT32_MAX, &cb->total_bytes) &&
           read_cores(reader, entry, &cb->cores);
}

static uint32_t guard_for(struct cb *const *indices, unsigned count) {
    uint32_t page_bytes = 0;
    for (unsigned i = 0; i < count; i++)
        page_bytes = MAX(page_bytes, indices[i]->page_bytes);
    return (uint32_t)MIN(round_up(page_bytes, GUARD_ALIGNMENT), MAX_GUARD_BYTES);
}

/* Returns the first buffer that does not fit, or NULL. */
static const struct cb *place(const struct test_case *test_case, const struct program *program,
                              const GArray *blocks, bool guarded) {
    const struct board *board = test_case->chip.board;
    uint64_t ends[CRADLE_MAX_CORES] = {0};
    for (unsigned b = 0; b < blocks->len; b++) {
        struct memory_block block = g_array_index(blocks, struct memory_block, b);
        struct cb **indices = (struct cb **)&program->cbs->pdata[block.first];
        const struct core_list *cores = &indices[0]->cores;
        uint64_t address = board->l1_first_free;
        for (unsigned i = 0; i < cores->count; i++)
            address = MAX(address, ends[cores->cores[i]]);
        address = round_up(address, board->dram_alignment);

        uint32_t guard_bytes = guarded ? guard_for(indices, block.count) : 0;
        for (unsigned i = 0; i < block.count; i++) {
            indices[i]->address = (uint32_t)address;
            indices[i]->guard_bytes = guard_bytes;
        }
        uint64_t end = address + indices[0]->total_bytes + guard_bytes;
        if (end > test_case->allocator.l1_start)
            return indices[0];
        for (unsigned i = 0; i < cores->count; i++)
            ends[cores->cores[i]] = end;
    }
    return NULL;
}

/* Guards give way when room is short, so that whatever fits on the card fits here. */
static bool place_static(const struct reader *reader, const struct program *program,
                         const GArray *blocks) {
    const struct test_case *test_case = reader->test_case;
    if (!place(test_case, program, blocks, true))
        return true;
    const struct cb *cb = place(test_case, program, blocks, false);
    if (!cb)
        return true;
    uint32_t limit = test_case->allocator.l1_start;
    return refuse(reader, cb, "CB %u does not fit in L1: it would end at %" PRIu64 ", but %s at %u",
                  cb->index, (uint64_t)cb->address + cb->total_bytes,
                  limit < test_case->chip.board->l1_bytes ? "the tensors start" : "L1 ends", limit);
}

bool read_cbs(const struct reader *reader, const struct item *list, struct program *program) {
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(struct memory_block));
    if (!check_type(reader, list, ITEM_LIST))
        return false;
    FOR_EACH_ITEM (entry, list) {
        struct cb shared = {0};
        unsigned first = program->cbs->len;
        if (!check_keys(reader, entry, CB_KEYS, 0) ||
            !read_tensor_name(reader, item_get(entry, "tensor"), &shared.tensor) ||
            !(shared.tensor ? read_backed : read_static)(reader, entry, &shared) ||
            !read_indices(reader, entry, &shared, program))
            return false;
        struct memory_block block = {first, program->cbs->len - first};
        if (!shared.tensor)
            g_array_append_val(blocks, block);
    }
    return place_static(reader, program, blocks);
}
