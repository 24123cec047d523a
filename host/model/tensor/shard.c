#include "host/model/tensor/shard.h"

#include <inttypes.h>

#include "host/base/numbers.h"
#include "host/base/text.h"
#include "host/model/tensor/paging.h"
#include "host/model/tensor/shape.h"

bool shard_check_shape(const struct tensor *tensor, GError **error) {
    const struct shard *shard = &tensor->shard;
    g_autofree char *shape = shape_text(&shard->shape);
    if (tensor->memory == MEMORY_HOST)
        return fail_at(error, shard->origin, "a tensor in host memory cannot be sharded");
    if (shard->strategy != SHARD_ND && shard->shape.rank != 2)
        return fail_at(error, shard->origin, "the shard shape is %s, not [height, width]", shape);
    if (shard->shape.rank == 0 || shape_volume(&shard->shape) == 0)
        return fail_at(error, shard->origin, "the shard shape %s holds nothing", shape);
    if (shard->shape.rank > MAX(tensor->shape.rank, 2))
        return fail_at(error, shard->origin,
                       "the shard shape %s has more dimensions than tensor '%s'", shape,
                       tensor->name);
    if (tensor->layout == LAYOUT_TILE && (shape_from_end(&shard->shape, 1) % tensor->tile.height ||
                                          shape_from_end(&shard->shape, 0) % tensor->tile.width))
        return fail_at(error, shard->origin, "the shard shape %s is not whole tiles of %u x %u",
                       shape, tensor->tile.height, tensor->tile.width);
    return true;
}

static uint32_t pages_from_end(const struct shape *shape, struct tile page, unsigned back) {
    uint32_t page_size = back == 0 ? page.width : back == 1 ? page.height : 1;
    return (uint32_t)divide_up(shape_from_end(shape, back), page_size);
}

static void prepend(struct shape *shape, uint32_t size) {
    for (unsigned i = shape->rank++; i > 0; i--)
        shape->dims[i] = shape->dims[i - 1];
    shape->dims[0] = size;
}

/*
 * Builds both shapes from the last dimension outwards. One joins those after it if shards span all
 * of them, or if shards are one thick in it and divide the next evenly. Dimensions that the shard
 * shape does not have always join.
 */
static void merge_dimensions(struct distribution *distribution, const struct tensor *tensor) {
    bool spanned = false, divided = false;
    for (unsigned back = 0; back < MAX(tensor->shape.rank, tensor->shard.shape.rank); back++) {
        uint32_t whole = pages_from_end(&tensor->shape, tensor->paging.page, back);
        uint32_t part = pages_from_end(&tensor->shard.shape, tensor->paging.page, back);
        bool is_complete = back > 0 && shape_volume(&distribution->tensor) == tensor->page_count &&
                           shape_volume(&distribution->shard) == distribution->shard_pages;
        if (spanned || (part == 1 && divided) || back >= tensor->shard.shape.rank || is_complete) {
            distribution->tensor.dims[0] *= whole;
            distribution->shard.dims[0] *= part;
            spanned = spanned && whole == part;
        } else {
            prepend(&distribution->tensor, whole);
            prepend(&distribution->shard, part);
            spanned = whole == part;
        }
        divided = whole % part == 0;
    }
}

static void cut_into_shards(struct distribution *distribution, const struct tensor *tensor) {
    if (tensor->shard.strategy == SHARD_NONE) {
        prepend(&distribution->tensor, tensor->page_count);
        prepend(&distribution->shard, 1);
        distribution->shard_pages = 1;
    } else {
        struct tile page = tensor->paging.page;
        distribution->shard_pages =
            (uint32_t)(shape_volume(&tensor->shard.shape) / page.height / page.width);
        merge_dimensions(distribution, tensor);
    }
    for (unsigned i = distribution->tensor.rank; i-- > 0;)
        prepend(&distribution->grid,
                (uint32_t)divide_up(distribution->tensor.dims[i], distribution->shard.dims[i]));
    distribution->shard_count = (uint32_t)shape_volume(&distribution->grid);
}

static void add_bank(struct distribution *distribution, unsigned node) {
    distribution->banks.cores[distribution->banks.count++] = (uint8_t)node;
}

static void add_every_bank(struct distribution *distribution, const struct tensor *tensor) {
    const struct chip *chip = tensor->chip;
    if (tensor->memory == MEMORY_HOST)
        add_bank(distribution, NODE_HOST);
    else if (tensor->memory == MEMORY_DRAM)
        for (unsigned bank = 0; bank < chip->board->dram_bank_count; bank++)
            add_bank(distribution, NODE_FIRST_DRAM + bank);
    else
        for (unsigned bank = 0; bank < chip->core_count; bank++)
            add_bank(distribution, chip->l1_bank_cores[bank]);
}

static unsigned first_node(const struct tensor *tensor) {
    return tensor->memory == MEMORY_DRAM ? NODE_FIRST_DRAM : 0;
}

static bool check_cores(const struct tensor *tensor, GError **error) {
    const struct shard *shard = &tensor->shard;
    const struct board *board = tensor->chip->board;
    if (shard->cores.count == 0)
        return fail_at(error, shard->origin, "the shards have no core to go to");
    for (unsigned i = 0; i < shard->cores.count; i++) {
        unsigned core = shard->cores.cores[i];
        if (tensor->memory == MEMORY_DRAM && core >= board->dram_bank_count)
            return fail_at(error, shard->origin, "there is no DRAM bank %u: a %s has %u", core,
                           board->name, board->dram_bank_count);
        if (core_list_find(&shard->cores, core) != (int)i)
            return fail_at(error, shard->origin, "the shards' core ranges overlap");
    }
    return true;
}

/* The tensor as one matrix, with its padding. */
static uint64_t padded_height(const struct paging *paging) {
    return (uint64_t)paging->matrices * paging->pages_down * paging->page.height;
}

static uint64_t padded_width(const struct paging *paging) {
    return (uint64_t)paging->pages_across * paging->page.width;
}

/* Height and width shards span the tensor one way, and have a core each. */
static bool check_strips(const struct tensor *tensor, GError **error) {
    const struct shard *shard = &tensor->shard;
    bool by_height = shard->strategy == SHARD_HEIGHT;
    uint32_t span = shard->shape.dims[by_height ? 1 : 0];
    uint64_t whole = by_height ? padded_width(&tensor->paging) : padded_height(&tensor->paging);
    if (span != whole)
        return fail_at(
            error, shard->origin,
            "%s shards must be as %s as tensor '%s' is with its padding: %" PRIu64 ", not %u",
            by_height ? "height" : "width", by_height ? "wide" : "high", tensor->name, whole, span);
    if (tensor->distribution.shard_count > shard->cores.count)
        return fail_at(error, shard->origin, "tensor '%s' makes %u shards, for only %u core%s",
                       tensor->name, tensor->distribution.shard_count, shard->cores.count,
                       text_plural(shard->cores.count));
    return true;
}

/* DRAM banks count as one row of cores. */
static struct xy position(const struct tensor *tensor, unsigned core) {
    if (tensor->memory == MEMORY_DRAM)
        return (struct xy){(uint8_t)core, 0};
    return chip_logical(tensor->chip, core);
}

static bool find_rectangle(const struct tensor *tensor, struct xy *size, unsigned *corner) {
    const struct core_list *cores = &tensor->shard.cores;
    struct xy low = {UINT8_MAX, UINT8_MAX}, high = {0, 0};
    for (unsigned i = 0; i < cores->count; i++) {
        struct xy at = position(tensor, cores->cores[i]);
        low = (struct xy){MIN(low.x, at.x), MIN(low.y, at.y)};
        high = (struct xy){MAX(high.x, at.x), MAX(high.y, at.y)};
    }
    *size = (struct xy){(uint8_t)(high.x - low.x + 1), (uint8_t)(high.y - low.y + 1)};
    *corner = low.y * tensor->chip->width + low.x;
    return (unsigned)(size->x * size->y) == cores->count;
}

/* Block shards lie on the cores as they lie in the tensor, or transposed. Spare cores get none. */
static bool add_block_banks(struct distribution *distribution, const struct tensor *tensor,
                            GError **error) {
    const struct shard *shard = &tensor->shard;
    struct xy size;
    unsigned corner;
    if (!find_rectangle(tensor, &size, &corner))
        return fail_at(error, shard->origin, "block shards need one full rectangle of cores");
    uint64_t down = divide_up(padded_height(&tensor->paging), shard->shape.dims[0]);
    uint64_t across = divide_up(padded_width(&tensor->paging), shard->shape.dims[1]);
    uint64_t columns = shard->col_major ? down : across, rows = shard->col_major ? across : down;
    if (columns > size.x || rows > size.y)
        return fail_at(error, shard->origin,
                       "the blocks of tensor '%s' need %" PRIu64 " x %" PRIu64
                       " cores, and have %u x %u",
                       tensor->name, columns, rows, size.x, size.y);
    unsigned width = tensor->chip->width;
    for (unsigned y = 0; y < down; y++)
        for (unsigned x = 0; x < across; x++)
            add_bank(distribution, first_node(tensor) + corner +
                                       (shard->col_major ? x * width + y : y * width + x));
    return true;
}

bool distribution_init(struct tensor *tensor, GError **error) {
    const struct shard *shard = &tensor->shard;
    struct distribution *distribution = &tensor->distribution;
    *distribution = (struct distribution){0};
    cut_into_shards(distribution, tensor);
    if (shard->strategy == SHARD_NONE) {
        add_every_bank(distribution, tensor);
        return true;
    }
    if (!check_cores(tensor, error))
        return false;
    if (shard->strategy == SHARD_BLOCK)
        return add_block_banks(distribution, tensor, error);
    for (unsigned i = 0; i < shard->cores.count; i++)
        add_bank(distribution, first_node(tensor) + shard->cores.cores[i]);
    return shard->strategy == SHARD_ND || check_strips(tensor, error);
}
