#include "tests/unit/tensor_bench.h"

#include <string.h>

#include "host/base/numbers.h"
#include "host/case/sections.h"
#include "host/model/tensor/format.h"
#include "host/model/tensor/shape.h"

struct tensor_bench *tensor_bench_new(const char *board) {
    struct tensor_bench *bench = g_new0(struct tensor_bench, 1);
    chip_init(&bench->chip, board_find(board), board_find(board)->grid);
    allocator_init(&bench->allocator, &bench->chip);
    bench->owned = g_ptr_array_new_with_free_func(g_free);
    return bench;
}

void tensor_bench_free(struct tensor_bench *bench) {
    allocator_clear(&bench->allocator);
    FOR_EACH (entry, bench->tensors)
        tensor_unref(entry->tensor);
    list_clear_with(&bench->tensors, g_free);
    g_ptr_array_unref(bench->owned);
    g_free(bench);
}

static void *own(struct tensor_bench *bench, void *memory) {
    g_ptr_array_add(bench->owned, memory);
    return memory;
}

static struct tensor *describe(const struct tensor_spec *spec) {
    struct tensor *tensor = tensor_new(spec->name ?: "t", (struct origin){"case.yaml", 3});
    tensor->dtype = spec->dtype;
    tensor->shape = spec->shape;
    tensor->layout = spec->layout;
    tensor->tile = spec->tile.height ? spec->tile : DEFAULT_TILE;
    tensor->memory = spec->memory;
    tensor->shard = spec->shard;
    tensor->shard.origin = tensor->origin;
    tensor->has_address = spec->has_address;
    tensor->address = spec->address;
    return tensor;
}

struct tensor *tensor_bench_try(struct tensor_bench *bench, struct tensor_spec spec,
                                GError **error) {
    struct tensor *tensor = describe(&spec);
    spec.data.origin = spec.expect.origin = tensor->origin;
    spec.padding.origin = spec.expect_padding.origin = tensor->origin;
    struct tensor_values padding =
        spec.expect_padding.kind == VALUES_FILL ? spec.expect_padding : spec.padding;
    struct case_tensor *entry = g_new(struct case_tensor, 1);
    *entry = (struct case_tensor){
        .tensor = tensor,
        .initial = {tensor, spec.data, spec.padding},
        .expected = {{tensor, spec.expect, padding}, spec.expect_padding, spec.tolerance},
    };
    list_add(&bench->tensors, entry);
    bool placed =
        case_tensor_infer_shape(entry, error) && tensor_lay_out(tensor, &bench->chip, error) &&
        allocator_take(&bench->allocator, tensor, error) && check_tensor_values(entry, error);
    return placed ? tensor : NULL;
}

struct tensor *tensor_bench_place(struct tensor_bench *bench, struct tensor_spec tensor) {
    GError *error = NULL;
    struct tensor *placed = tensor_bench_try(bench, tensor, &error);
    g_assert_no_error(error);
    return placed;
}

struct case_tensor *tensor_bench_entry(const struct tensor_bench *bench,
                                       const struct tensor *tensor) {
    FOR_EACH (entry, bench->tensors) {
        if (entry->tensor == tensor)
            return entry;
    }
    g_assert_not_reached();
}

void assert_user_error(GError *error, const char *words) {
    g_assert_nonnull(error);
    assert_int_equal(error_status(error), CRADLE_BAD_INPUT);
    if (!strstr(error->message, words))
        fail_msg("\"%s\" lacks \"%s\"", error->message, words);
    g_error_free(error);
}

void assert_not_placed(const char *board, struct tensor_spec tensor, const char *words) {
    g_autoptr(TensorBench) bench = tensor_bench_new(board);
    GError *error = NULL;
    assert_null(tensor_bench_try(bench, tensor, &error));
    assert_true(g_str_has_prefix(error->message, "case.yaml:3: "));
    assert_user_error(error, words);
}

struct tensor_view *tensor_bench_load(struct tensor_bench *bench, const struct tensor *tensor) {
    struct tensor_view *view = own(bench, g_new0(struct tensor_view, 1));
    for (unsigned node = 0; node < NODE_COUNT; node++)
        view->nodes[node] = own(bench, g_malloc0(tensor_extent(tensor, node)));
    GError *error = NULL;
    contents_store(&tensor_bench_entry(bench, tensor)->initial, view, &error);
    g_assert_no_error(error);
    return view;
}

uint8_t *tensor_bench_page(const struct tensor *tensor, const struct tensor_view *view,
                           uint32_t page) {
    struct page_location at = tensor_locate(tensor, page);
    return view->nodes[at.node] + (at.address - tensor->address);
}

static uint32_t between(GRand *random, uint32_t least, uint32_t most) {
    return (uint32_t)g_rand_int_range(random, (int32_t)least, (int32_t)most + 1);
}

static void invent_shard(struct tensor_spec *tensor, const struct chip *chip, GRand *random) {
    struct shard *shard = &tensor->shard;
    bool is_dram = tensor->memory == MEMORY_DRAM;
    struct tile unit = tensor->layout == LAYOUT_TILE ? tensor->tile : (struct tile){1, 1};
    uint32_t columns = between(random, 1, 5), rows = is_dram ? 1 : between(random, 1, 4);
    g_assert(columns * rows > 0);
    shard->col_major = g_rand_boolean(random);
    for (uint32_t i = 0; i < columns * rows; i++)
        shard->cores.cores[shard->cores.count++] =
            (uint8_t)(shard->col_major ? i % rows * chip->width + i / rows + 1
                                       : i / columns * chip->width + i % columns + 1);
    if (shard->strategy == SHARD_ND) {
        shard->shape.rank = between(random, 2, MAX(tensor->shape.rank, 2));
        for (unsigned back = 0; back < shard->shape.rank; back++)
            shard->shape.dims[shard->shape.rank - 1 - back] = (uint32_t)round_up(
                between(random, 1, shape_from_end(&tensor->shape, back)), back == 0   ? unit.width
                                                                          : back == 1 ? unit.height
                                                                                      : 1);
        return;
    }
    uint32_t width = shape_from_end(&tensor->shape, 0), height = shape_from_end(&tensor->shape, 1);
    uint64_t lines = shape_volume(&tensor->shape) / width / height * round_up(height, unit.height);
    uint32_t down = shard->col_major ? columns : rows, across = shard->col_major ? rows : columns;
    if (shard->strategy != SHARD_BLOCK) {
        down = shard->strategy == SHARD_HEIGHT ? columns * rows : 1;
        across = shard->strategy == SHARD_WIDTH ? columns * rows : 1;
    }
    shard->shape = (struct shape)SHAPE((uint32_t)round_up(divide_up(lines, down), unit.height),
                                       (uint32_t)round_up(divide_up(width, across), unit.width));
}

struct tensor_spec tensor_bench_invent(const struct tensor_bench *bench, GRand *random) {
    struct tensor_spec tensor = {.shape.rank = between(random, 1, 4)};
    format_find(format_names()[between(random, 0, 7)], &tensor.dtype);
    bool is_tiled = format_is_block(tensor.dtype) || g_rand_boolean(random);
    tensor.layout = is_tiled ? LAYOUT_TILE : LAYOUT_ROW_MAJOR;
    tensor.tile = (struct tile){1U << between(random, 0, 5), 16 * between(random, 1, 2)};
    for (unsigned i = 0; i < tensor.shape.rank; i++)
        tensor.shape.dims[i] = between(random, 1, i + 2 < tensor.shape.rank ? 3 : 70);
    tensor.memory = between(random, MEMORY_DRAM, MEMORY_HOST);
    if (tensor.memory != MEMORY_HOST)
        tensor.shard.strategy = between(random, SHARD_NONE, SHARD_ND);
    if (tensor.shard.strategy != SHARD_NONE)
        invent_shard(&tensor, &bench->chip, random);
    return tensor;
}
