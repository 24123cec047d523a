/* From a tensor's description to its place, with every check on the way. */
#include "host/model/tensor/tensor.h"

#include "host/model/tensor/allocate.h"
#include "host/model/tensor/array_file.h"
#include "host/model/tensor/shape.h"
#include "host/model/tensor/shard.h"
#include "host/model/tensor/snapshot.h"
#include "host/model/tensor/source.h"

static bool check_format(const struct tensor *tensor, GError **error) {
    const char *dtype = format_name(tensor->dtype);
    if (!format_is_dtype(tensor->dtype))
        return fail_at(error, tensor->origin, "a circular buffer can be %s, but a tensor cannot",
                       dtype);
    if (tensor->layout == LAYOUT_TILE)
        return tile_check(tensor->tile, tensor->origin, error);
    return !format_is_block(tensor->dtype) ||
           fail_at(error, tensor->origin, "tensor '%s' is %s, which needs 'layout: tile'",
                   tensor->name, dtype);
}

/* Leaves the rank 0 if the values have no shape of their own. */
static bool borrow_shape(struct tensor *tensor, const struct values *values, GError **error) {
    if (tensor->shape.rank == 0 && values->kind == VALUES_TENSOR)
        tensor->shape = values->tensor->shape;
    if (tensor->shape.rank > 0 || values->kind != VALUES_FILE)
        return true;
    g_auto(ArrayFile) file = {0};
    if (!array_file_open(&file, values, tensor->dtype, error))
        return false;
    tensor->shape = file.array.shape;
    return true;
}

static bool settle_shape(struct tensor *tensor, GError **error) {
    if (!borrow_shape(tensor, &tensor->data, error) ||
        !borrow_shape(tensor, &tensor->expect, error))
        return false;
    if (tensor->shape.rank == 0)
        return fail_at(error, tensor->origin, "tensor '%s' needs a shape, as no file gives it one",
                       tensor->name);
    if (shape_volume(&tensor->shape) == 0)
        return fail_at(error, tensor->origin, "tensor '%s' has no elements", tensor->name);
    return tensor->shard.strategy == SHARD_NONE || shard_check_shape(tensor, error);
}

/* A first bound, after which counts of elements and bytes fit 32 bits. */
static bool check_volume(const struct tensor *tensor, GError **error) {
    uint64_t most = MAX_TENSOR_BYTES * 8 / format_bits(tensor->dtype);
    bool is_sharded = tensor->shard.strategy != SHARD_NONE;
    if (shape_volume(&tensor->shape) > most ||
        (is_sharded && shape_volume(&tensor->shard.shape) > most))
        return refuse_size(tensor, error);
    return true;
}

/* Those of another tensor wait until that is placed too. */
static bool check_values(const struct tensor *tensor, bool of_tensors, GError **error) {
    const struct values *all[] = {&tensor->data, &tensor->padding, &tensor->expect,
                                  &tensor->expect_padding};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        if (all[i]->kind == VALUES_NONE || (all[i]->kind == VALUES_TENSOR) != of_tensors)
            continue;
        g_autoptr(Source) source = source_open(tensor, all[i], error);
        if (!source)
            return false;
    }
    return true;
}

bool tensor_place(struct tensor *tensor, struct allocator *allocator, GError **error) {
    tensor->chip = allocator->chip;
    if (!check_format(tensor, error) || !settle_shape(tensor, error) ||
        !check_volume(tensor, error) || !check_values(tensor, false, error))
        return false;
    paging_init(tensor);
    return spread_init(tensor, error) && allocate(allocator, tensor, error) &&
           (!tensor->snapshot_path || snapshot_open(tensor, error));
}

bool tensor_check_references(const struct tensor *tensor, GError **error) {
    return check_values(tensor, true, error);
}

void tensor_free(struct tensor *tensor) {
    g_free(tensor->name);
    g_free(tensor->data.path);
    g_free(tensor->expect.path);
    g_free(tensor->snapshot_path);
    g_clear_pointer(&tensor->snapshot, g_mapped_file_unref);
    g_free(tensor);
}
