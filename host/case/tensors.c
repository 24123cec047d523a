/* The `tensors` of a case: each is described here, and then checked and placed by host/tensor. */
#include <string.h>

#include "host/case/cores.h"
#include "host/case/sections.h"

enum { MAX_TENSORS = 1024, MAX_NAME_BYTES = 128 };

static const char *const TENSOR_KEYS[] = {
    "dtype", "shape",   "layout", "tile",           "memory",   "shard", "address",
    "data",  "padding", "expect", "expect_padding", "snapshot", NULL,
};

bool read_tensor_name(const struct reader *reader, const struct item *name,
                      const struct tensor **tensor) {
    if (!name)
        return true;
    if (!check_type(reader, name, ITEM_SCALAR))
        return false;
    const GPtrArray *tensors = reader->test_case->tensors;
    const char *known[MAX_TENSORS + 1];
    for (unsigned i = 0; i < tensors->len; i++) {
        *tensor = tensors->pdata[i];
        known[i] = (*tensor)->name;
        if (strcmp(known[i], name->text) == 0)
            return true;
    }
    known[tensors->len] = NULL;
    return refuse_unknown(reader, name, "tensor", name->text, known);
}

bool read_format(const struct reader *reader, const struct item *item, enum data_format *format) {
    if (!item)
        return true;
    g_autofree char *name = plain_spelling(item->text);
    return check_type(reader, item, ITEM_SCALAR) &&
           (format_find(name, format) ||
            refuse_unknown(reader, item, item->key, item->text, format_names()));
}

bool read_tile(const struct reader *reader, const struct item *item, struct tile *tile) {
    return !item || (check_length(reader, item, 2, 2) &&
                     read_unsigned(reader, &item->children[0], 0, UINT32_MAX, &tile->height) &&
                     read_unsigned(reader, &item->children[1], 0, UINT32_MAX, &tile->width) &&
                     tile_check(*tile, item->origin, reader->error));
}

static bool read_shape(const struct reader *reader, const struct item *item, struct shape *shape) {
    if (!check_length(reader, item, 1, MAX_RANK))
        return false;
    FOR_EACH_ITEM (dimension, item) {
        if (!read_unsigned(reader, dimension, 1, UINT32_MAX, &shape->dims[shape->rank++]))
            return false;
    }
    return true;
}

/* As in ttnn, the "cores" of DRAM are one row, in which x is the bank. */
static struct xy shard_grid(const struct reader *reader, const struct tensor *tensor) {
    if (tensor->memory != MEMORY_DRAM)
        return reader_grid(reader);
    return (struct xy){(uint8_t)reader->test_case->chip.board->dram_bank_count, 1};
}

static bool read_shard_cores(const struct reader *reader, const struct item *item,
                             struct tensor *tensor) {
    const struct item *ranges = item_get(item, "core_ranges");
    const struct item *orientation = item_get(item, "orientation");
    struct shard *shard = &tensor->shard;
    if (!read_order(reader, orientation, &shard->col_major))
        return false;
    if (read_ranges(reader, ranges, orientation, shard_grid(reader, tensor), &shard->cores))
        return shard->cores.count > 0 || refuse(reader, ranges, "core_ranges: the list is empty");
    if (tensor->memory == MEMORY_DRAM && reader->error) {
        g_autoptr(GError) cause = g_steal_pointer(reader->error);
        fail_input(reader->error,
                   "%s; '%s' is in DRAM, where x is the bank (for cores, add "
                   "'memory: l1')",
                   cause->message, tensor->name);
    }
    return false;
}

static bool read_shard(const struct reader *reader, const struct item *item,
                       struct tensor *tensor) {
    if (!item)
        return true;
    unsigned strategy = 0;
    if (!check_keys(reader, item, NAMES("strategy", "shape", "core_ranges", "orientation"), 3) ||
        !read_word(reader, item_get(item, "strategy"), NAMES("height", "width", "block", "nd"),
                   &strategy))
        return false;
    tensor->shard.origin = item->origin;
    tensor->shard.strategy = SHARD_HEIGHT + strategy;
    return read_shape(reader, item_get(item, "shape"), &tensor->shard.shape) &&
           read_shard_cores(reader, item, tensor);
}

static bool describe(const struct reader *reader, const struct item *entry, struct tensor *tensor) {
    unsigned layout = LAYOUT_ROW_MAJOR, memory = MEMORY_DRAM;
    if (!check_keys(reader, entry, TENSOR_KEYS, 1) ||
        !read_word(reader, item_get(entry, "layout"), NAMES("row_major", "tile"), &layout) ||
        !read_word(reader, item_get(entry, "memory"), NAMES("dram", "l1", "host"), &memory))
        return false;
    tensor->layout = layout;
    tensor->memory = memory;
    tensor->tile = (struct tile){32, 32};
    tensor->has_address = item_get(entry, "address") != NULL;
    return read_format(reader, item_get(entry, "dtype"), &tensor->dtype) &&
           read_shape(reader, item_get(entry, "shape"), &tensor->shape) &&
           read_tile(reader, item_get(entry, "tile"), &tensor->tile) &&
           read_shard(reader, item_get(entry, "shard"), tensor) &&
           read_unsigned(reader, item_get(entry, "address"), 0, UINT32_MAX, &tensor->address) &&
           read_tensor_values(reader, entry, tensor);
}

/* The name becomes that of a file under --out. */
static bool is_safe_name(const char *name) {
    if (!*name || *name == '.' || strlen(name) > MAX_NAME_BYTES)
        return false;
    for (; *name; name = g_utf8_next_char(name)) {
        if (*name == '/' || *name == '\\' || g_unichar_iscntrl(g_utf8_get_char(name)))
            return false;
    }
    return true;
}

static bool declare(const struct reader *reader, const struct item *entry) {
    GPtrArray *tensors = reader->test_case->tensors;
    if (tensors->len == MAX_TENSORS)
        return refuse(reader, entry, "the case is over the limit of %d tensors", MAX_TENSORS);
    if (!is_safe_name(entry->key))
        return refuse(reader, entry,
                      "'%s' cannot name a tensor: a name is also a file's, so it has 1 to %d "
                      "bytes, no slash or control character, and no dot in front",
                      entry->key, MAX_NAME_BYTES);
    struct tensor *tensor = g_new0(struct tensor, 1);
    tensor->name = g_strdup(entry->key);
    tensor->origin = entry->origin;
    g_ptr_array_add(tensors, tensor);
    return true;
}

static bool place_tensors(const struct reader *reader) {
    const GPtrArray *tensors = reader->test_case->tensors;
    for (unsigned i = 0; i < tensors->len; i++) {
        if (!tensor_place(tensors->pdata[i], &reader->test_case->allocator, reader->error))
            return false;
    }
    for (unsigned i = 0; i < tensors->len; i++) {
        if (!tensor_check_references(tensors->pdata[i], reader->error))
            return false;
    }
    return true;
}

/* All are named first, since what a tensor expects may be the data of a later one. */
bool read_tensors(const struct reader *reader, const struct item *map) {
    GPtrArray *tensors = reader->test_case->tensors;
    if (!check_type(reader, map, ITEM_MAP))
        return false;
    FOR_EACH_ITEM (entry, map) {
        if (!declare(reader, entry))
            return false;
    }
    FOR_EACH_ITEM (entry, map) {
        if (!describe(reader, entry, tensors->pdata[entry - map->children]))
            return false;
    }
    return place_tensors(reader);
}
