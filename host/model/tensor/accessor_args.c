/* The words in which the host describes a tensor to the device's TensorAccessor. */
#include "host/model/tensor/tensor.h"

struct accessor_lists {
    uint32_t config;
    struct word_list *compile_time;
    struct word_list *common_runtime;
};

static void append(const struct accessor_lists *to, enum accessor_config field,
                   const uint32_t *words, unsigned count) {
    struct word_list *list = to->config & field ? to->common_runtime : to->compile_time;
    list_extend(list, words, count);
}

/* x over y. A DRAM bank goes by its number. */
static uint32_t bank_coordinates(const struct tensor *tensor, unsigned node) {
    if (!node_is_core(node))
        return (node - NODE_FIRST_DRAM) << 8;
    struct xy tile = chip_tile(tensor->chip, node);
    return (uint32_t)tile.x << 8 | tile.y;
}

static void append_distribution(const struct accessor_lists *to, const struct tensor *tensor) {
    const struct distribution *distribution = &tensor->distribution;
    uint32_t pairs[(CRADLE_MAX_CORES + 1) / 2] = {0};
    for (unsigned i = 0; i < distribution->banks.count; i++)
        pairs[i / 2] |= bank_coordinates(tensor, distribution->banks.cores[i]) << i % 2 * 16;
    append(to, ACCESSOR_RUNTIME_RANK, &distribution->tensor.rank, 1);
    append(to, ACCESSOR_RUNTIME_NUM_BANKS, &distribution->banks.count, 1);
    append(to, ACCESSOR_RUNTIME_TENSOR_SHAPE, distribution->tensor.dims, distribution->tensor.rank);
    append(to, ACCESSOR_RUNTIME_SHARD_SHAPE, distribution->shard.dims, distribution->shard.rank);
    append(to, ACCESSOR_RUNTIME_BANK_COORDS, pairs, (distribution->banks.count + 1) / 2);
}

static bool check_runtime_fields(uint32_t config, GError **error) {
    uint32_t shapes = ACCESSOR_RUNTIME_TENSOR_SHAPE | ACCESSOR_RUNTIME_SHARD_SHAPE;
    if (config & ACCESSOR_RUNTIME_RANK && (config & shapes) != shapes)
        return fail_input(error, "a run-time rank needs run-time tensor and shard shapes too");
    if (config & ACCESSOR_RUNTIME_NUM_BANKS && !(config & ACCESSOR_RUNTIME_BANK_COORDS))
        return fail_input(error, "a run-time number of banks needs run-time bank coordinates too");
    return true;
}

bool tensor_accessor_args(const struct tensor *tensor, uint32_t runtime_fields,
                          struct word_list *compile_time, struct word_list *common_runtime,
                          GError **error) {
    if (tensor->memory == MEMORY_HOST)
        return fail_input(error, "tensor '%s' is in host memory, which only stand-ins reach",
                          tensor->name);
    bool is_sharded = tensor->shard.strategy != SHARD_NONE;
    uint32_t config = (is_sharded ? ACCESSOR_SHARDED | runtime_fields : 0) |
                      (tensor->memory == MEMORY_DRAM ? ACCESSOR_DRAM : 0);
    if (!check_runtime_fields(config, error))
        return false;
    list_add(compile_time, config);
    list_add(compile_time, tensor->page_stride);
    if (is_sharded)
        append_distribution(&(struct accessor_lists){config, compile_time, common_runtime}, tensor);
    return true;
}
