/*
 * From a page to its place and back, by the rule of the device's TensorAccessor: shards go round
 * the banks in row-major order, and so do pages within a shard. Edge shards take their full size.
 */
#include "host/base/numbers.h"
#include "host/model/tensor/shape.h"

uint32_t tensor_extent(const struct tensor *tensor, unsigned node) {
    const struct distribution *distribution = &tensor->distribution;
    int bank = core_list_find(&distribution->banks, node);
    if (bank < 0 || (unsigned)bank >= distribution->shard_count)
        return 0;
    uint32_t shards =
        (uint32_t)divide_up(distribution->shard_count - (unsigned)bank, distribution->banks.count);
    return shards * distribution->shard_pages * tensor->page_stride;
}

struct page_location tensor_locate(const struct tensor *tensor, uint32_t page) {
    const struct distribution *distribution = &tensor->distribution;
    uint32_t shard = 0, shard_step = 1, within = 0, within_step = 1;
    for (unsigned i = distribution->tensor.rank; i-- > 0;) {
        uint32_t coordinate = page;
        if (i > 0) {
            coordinate %= distribution->tensor.dims[i];
            page /= distribution->tensor.dims[i];
        }
        shard += coordinate / distribution->shard.dims[i] * shard_step;
        within += coordinate % distribution->shard.dims[i] * within_step;
        shard_step *= distribution->grid.dims[i];
        within_step *= distribution->shard.dims[i];
    }
    uint32_t slot = shard / distribution->banks.count * distribution->shard_pages + within;
    return (struct page_location){distribution->banks.cores[shard % distribution->banks.count],
                                  tensor->address + slot * tensor->page_stride};
}

static int64_t page_in_shard(const struct distribution *distribution, uint64_t shard,
                             uint32_t within) {
    struct shape corner = shape_position(&distribution->grid, shard);
    struct shape offset = shape_position(&distribution->shard, within);
    int64_t page = 0;
    for (unsigned i = 0; i < distribution->tensor.rank; i++) {
        int64_t coordinate = (int64_t)corner.dims[i] * distribution->shard.dims[i] + offset.dims[i];
        if (coordinate >= distribution->tensor.dims[i])
            return -1;
        page = page * distribution->tensor.dims[i] + coordinate;
    }
    return page;
}

int64_t tensor_page_at(const struct tensor *tensor, struct page_location location) {
    const struct distribution *distribution = &tensor->distribution;
    int bank = core_list_find(&distribution->banks, location.node);
    if (bank < 0 || location.address < tensor->address)
        return -1;
    uint32_t slot = (location.address - tensor->address) / tensor->page_stride;
    uint64_t shard =
        (uint64_t)(slot / distribution->shard_pages) * distribution->banks.count + (unsigned)bank;
    if (tensor->shard.strategy == SHARD_NONE)
        return (int64_t)shard;
    if (shard >= distribution->shard_count)
        return -1;
    return page_in_shard(distribution, shard, slot % distribution->shard_pages);
}
