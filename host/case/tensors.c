/* The `tensors` of a case: each is described here, and then checked and placed by the model. */
#include <string.h>

#include "host/case/cores.h"
#include "host/case/sections.h"

enum { MAX_TENSORS = 16384 };

static const char *const TENSOR_KEYS[] = {
    "dtype",
    "shape",
    "layout",
    "tile",
    "memory",
    "shard",
    "address",
    "data",
    "padding",
    "expect",
    "expect_padding",
    "snapshot",
    "global_semaphore",
    "transpose_tile",
    "unlisted",
    NULL,
};

bool read_case_tensor_name(const struct reader *reader, const struct item *name,
                           const struct case_tensor **found) {
    if (!check_type(reader, name, ITEM_SCALAR))
        return false;
    FOR_EACH (entry, reader->test_case->tensors) {
        *found = entry;
        if (strcmp(entry->tensor->name, name->text) == 0)
            return true;
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    FOR_EACH (entry, reader->test_case->tensors)
        g_strv_builder_add(names, entry->tensor->name);
    g_auto(GStrv) known = g_strv_builder_end(names);
    return refuse_unknown(reader, name, "tensor", name->text, (const char *const *)known);
}

bool read_tensor_name(const struct reader *reader, const struct item *name,
                      const struct tensor **tensor) {
    const struct case_tensor *found = NULL;
    if (name && !read_case_tensor_name(reader, name, &found))
        return false;
    *tensor = found ? found->tensor : *tensor;
    return true;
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
                     read_unsigned(reader, &item->children[1], 0, UINT32_MAX, &tile->width));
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

static bool read_shard_cores(const struct reader *reader, const struct item *item,
                             struct tensor *tensor) {
    const struct item *ranges = item_get(item, "core_ranges");
    const struct item *orientation = item_get(item, "orientation");
    struct shard *shard = &tensor->shard;
    if (!read_order(reader, orientation, &shard->col_major))
        return false;
    if (read_ranges(reader, ranges, orientation,
                    tensor_shard_grid(tensor, &reader->test_case->chip), &shard->cores))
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
        !read_word(reader, item_get(item, "strategy"), SHARD_NAMES, &strategy))
        return false;
    tensor->shard.origin = item->origin;
    tensor->shard.strategy = SHARD_HEIGHT + strategy;
    return read_shape(reader, item_get(item, "shape"), &tensor->shard.shape) &&
           read_shard_cores(reader, item, tensor);
}

static bool describe(const struct reader *reader, const struct item *entry, struct tensor *tensor) {
    unsigned layout = LAYOUT_ROW_MAJOR, memory = MEMORY_DRAM;
    if (!check_keys(reader, entry, TENSOR_KEYS, 1) ||
        !read_word(reader, item_get(entry, "layout"), LAYOUT_NAMES, &layout) ||
        !read_word(reader, item_get(entry, "memory"), MEMORY_NAMES, &memory))
        return false;
    tensor->layout = layout;
    tensor->memory = memory;
    tensor->has_address = item_get(entry, "address") != NULL;
    return read_format(reader, item_get(entry, "dtype"), &tensor->dtype) &&
           read_shape(reader, item_get(entry, "shape"), &tensor->shape) &&
           read_tile(reader, item_get(entry, "tile"), &tensor->tile) &&
           (!item_get(entry, "tile") ||
            tile_check(tensor->tile, item_get(entry, "tile")->origin, reader->error)) &&
           read_flag(reader, item_get(entry, "transpose_tile"), &tensor->transpose_tile) &&
           read_flag(reader, item_get(entry, "global_semaphore"), &tensor->is_semaphore) &&
           read_shard(reader, item_get(entry, "shard"), tensor) &&
           read_unsigned(reader, item_get(entry, "address"), 0, UINT32_MAX, &tensor->address);
}

static bool declare(const struct reader *reader, const struct item *entry) {
    if (reader->test_case->tensors.count == MAX_TENSORS)
        return refuse(reader, entry, "the case is over the limit of %d tensors", MAX_TENSORS);
    if (!tensor_check_name(entry->key, entry->origin, reader->error))
        return false;
    struct case_tensor *declared = g_new0(struct case_tensor, 1);
    declared->tensor = tensor_new(entry->key, entry->origin);
    declared->initial.tensor = declared->expected.contents.tensor = declared->tensor;
    list_add(&reader->test_case->tensors, declared);
    return true;
}

void case_tensor_free(struct case_tensor *entry) {
    g_free(entry->initial.elements.path);
    g_free(entry->expected.contents.elements.path);
    snapshot_clear(&entry->snapshot);
    tensor_unref(entry->tensor);
    g_free(entry);
}

static bool place_tensors(struct test_case *test_case, GError **error) {
    FOR_EACH (entry, test_case->tensors) {
        if (!case_tensor_infer_shape(entry, error) ||
            !tensor_lay_out(entry->tensor, &test_case->chip, error) ||
            !allocator_take(&test_case->allocator, entry->tensor, error))
            return false;
    }
    FOR_EACH (entry, test_case->tensors) {
        if (!check_tensor_values(entry, error))
            return false;
    }
    return true;
}

/* All are named first, since what a tensor expects may be the data of a later one. */
bool read_tensors(const struct reader *reader, const struct item *map) {
    if (!check_type(reader, map, ITEM_MAP))
        return false;
    FOR_EACH_ITEM (entry, map) {
        if (!declare(reader, entry))
            return false;
    }
    FOR_EACH_ITEM (entry, map) {
        struct case_tensor *declared = reader->test_case->tensors.items[entry - map->children];
        if (!describe(reader, entry, declared->tensor) ||
            !read_flag(reader, item_get(entry, "unlisted"), &declared->is_unlisted) ||
            !read_tensor_values(reader, entry, declared))
            return false;
    }
    return place_tensors(reader->test_case, reader->error);
}
