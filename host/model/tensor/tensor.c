/* From a tensor's description to its pages and banks, with every check on the way. */
#include "host/model/tensor/tensor.h"

#include <inttypes.h>

#include "host/base/numbers.h"
#include "host/model/tensor/paging.h"
#include "host/model/tensor/shape.h"
#include "host/model/tensor/shard.h"

const char *const LAYOUT_NAMES[] = {"row_major", "tile", NULL};
const char *const MEMORY_NAMES[] = {"dram", "l1", "host", NULL};
const char *const SHARD_NAMES[] = {"height", "width", "block", "nd", NULL};

struct tensor *tensor_new(const char *name, struct origin origin) {
    struct tensor *tensor = g_atomic_rc_box_new0(struct tensor);
    tensor->name = g_strdup(name);
    tensor->origin = tensor->shard.origin = origin;
    tensor->tile = DEFAULT_TILE;
    return tensor;
}

const struct tensor *tensor_ref(const struct tensor *tensor) {
    return g_atomic_rc_box_acquire((struct tensor *)tensor);
}

static void tensor_clear(void *tensor) {
    g_free(((struct tensor *)tensor)->name);
}

void tensor_unref(const struct tensor *tensor) {
    g_atomic_rc_box_release_full((struct tensor *)tensor, tensor_clear);
}

enum { MAX_NAME_BYTES = 128 };

static bool is_safe_name(const char *name) {
    if (!*name || *name == '.' || !g_utf8_validate(name, -1, NULL) || strlen(name) > MAX_NAME_BYTES)
        return false;
    for (; *name; name = g_utf8_next_char(name)) {
        if (*name == '/' || *name == '\\' || g_unichar_iscntrl(g_utf8_get_char(name)))
            return false;
    }
    return true;
}

bool tensor_check_name(const char *name, struct origin origin, GError **error) {
    return is_safe_name(name) ||
           fail_at(error, origin,
                   "'%s' cannot name a tensor: a name is also a file's, so it has 1 to %d "
                   "bytes, no slash or control character, and no dot in front",
                   name, MAX_NAME_BYTES);
}

static bool check_format(const struct tensor *tensor, GError **error) {
    const char *dtype = format_name(tensor->dtype);
    if (!format_is_dtype(tensor->dtype))
        return fail_at(error, tensor->origin, "a circular buffer can be %s, but a tensor cannot",
                       dtype);
    if (tensor->transpose_tile && tensor->tile.height < FACE_SIDE)
        return fail_at(error, tensor->origin, "a transposed tile is 16 or 32 high, not %u",
                       tensor->tile.height);
    if (tensor->layout == LAYOUT_TILE)
        return tile_check(tensor->tile, tensor->origin, error);
    return !format_is_block(tensor->dtype) ||
           fail_at(error, tensor->origin, "tensor '%s' is %s, which needs 'layout: tile'",
                   tensor->name, dtype);
}

static bool refuse_size(const struct tensor *tensor, GError **error) {
    g_autofree char *shape = shape_text(&tensor->shape);
    return fail_at(error, tensor->origin, "tensor '%s' of shape %s is too large for the %s",
                   tensor->name, shape, tensor->chip->board->name);
}

/* Pages and padded rows are counted in 32 bits, and so are the bytes of a row and of a shard. */
static bool fits_counters(const struct tensor *tensor) {
    uint64_t volume = shape_volume(&tensor->shape), bits = format_bits(tensor->dtype);
    uint32_t width = shape_from_end(&tensor->shape, 0), height = shape_from_end(&tensor->shape, 1);
    struct tile page = paging_page_shape(tensor);
    if (volume > INT64_MAX / 64 || page.width * bits > INT32_MAX)
        return false;
    uint64_t lines = volume / width / height * round_up(height, page.height);
    return lines <= INT32_MAX && lines / page.height * divide_up(width, page.width) <= INT32_MAX &&
           (tensor->shard.strategy == SHARD_NONE ||
            shape_volume(&tensor->shard.shape) <= INT32_MAX);
}

static bool check_shape(const struct tensor *tensor, GError **error) {
    if (shape_volume(&tensor->shape) == 0)
        return fail_at(error, tensor->origin, "tensor '%s' has no elements", tensor->name);
    return (tensor->shard.strategy == SHARD_NONE || shard_check_shape(tensor, error)) &&
           (fits_counters(tensor) || refuse_size(tensor, error));
}

static bool set_bank_bytes(struct tensor *tensor, GError **error) {
    const struct distribution *distribution = &tensor->distribution;
    uint32_t alignment =
        tensor->memory == MEMORY_DRAM ? tensor->chip->board->dram_alignment : L1_ALIGNMENT;
    tensor->page_stride = (uint32_t)round_up(tensor->page_bytes, alignment);
    uint64_t pages =
        divide_up(distribution->shard_count, distribution->banks.count) * distribution->shard_pages;
    if (pages > UINT32_MAX / tensor->page_stride)
        return refuse_size(tensor, error);
    tensor->bank_bytes = (uint32_t)pages * tensor->page_stride;
    return true;
}

static bool check_semaphore(const struct tensor *tensor, GError **error) {
    const struct shape *shard = &tensor->shard.shape;
    bool has_words = tensor->dtype == FORMAT_UINT32 && tensor->layout == LAYOUT_ROW_MAJOR &&
                     tensor->memory == MEMORY_L1 && tensor->shard.strategy == SHARD_HEIGHT &&
                     shard->rank == 2 && shard->dims[0] == 1 && shard->dims[1] == 1;
    return !tensor->is_semaphore || has_words ||
           fail_at(error, tensor->origin,
                   "'%s' is a global semaphore, so it must be uint32 rows in L1, sharded by height "
                   "with the shape [1, 1]",
                   tensor->name);
}

bool tensor_lay_out(struct tensor *tensor, const struct chip *chip, GError **error) {
    if (!check_semaphore(tensor, error))
        return false;
    tensor->chip = chip;
    if (!check_format(tensor, error) || !check_shape(tensor, error))
        return false;
    paging_init(tensor);
    return distribution_init(tensor, error) && set_bank_bytes(tensor, error);
}

struct xy tensor_shard_grid(const struct tensor *tensor, const struct chip *chip) {
    return tensor->memory == MEMORY_DRAM ? (struct xy){(uint8_t)chip->board->dram_bank_count, 1}
                                         : chip_grid(chip);
}

uint64_t tensor_bytes(const struct tensor *tensor) {
    return (uint64_t)tensor->bank_bytes * tensor->distribution.banks.count;
}

char *tensor_describe(const struct tensor *tensor) {
    g_autofree char *shape = shape_text(&tensor->shape);
    g_autofree char *origin = origin_text(tensor->origin);
    return g_strdup_printf("'%s' %s of %s", tensor->name, shape, origin);
}
