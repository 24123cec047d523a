#include "host/model/tensor/paging.h"

#include "host/base/numbers.h"
#include "host/model/tensor/shape.h"

struct tile paging_page_shape(const struct tensor *tensor) {
    if (tensor->layout == LAYOUT_TILE)
        return tensor->tile;
    bool is_sharded = tensor->shard.strategy != SHARD_NONE;
    return (struct tile){1, shape_from_end(is_sharded ? &tensor->shard.shape : &tensor->shape, 0)};
}

void paging_init(struct tensor *tensor) {
    struct paging *paging = &tensor->paging;
    paging->width = shape_from_end(&tensor->shape, 0);
    paging->height = shape_from_end(&tensor->shape, 1);
    paging->matrices = (uint32_t)(shape_volume(&tensor->shape) / paging->width / paging->height);
    paging->page = paging_page_shape(tensor);
    paging->pages_down = (uint32_t)divide_up(paging->height, paging->page.height);
    paging->pages_across = (uint32_t)divide_up(paging->width, paging->page.width);
    tensor->page_count = paging->matrices * paging->pages_down * paging->pages_across;
    tensor->page_bytes = tensor->layout == LAYOUT_TILE
                             ? format_tile_bytes(tensor->dtype, tensor->tile)
                             : paging->page.width * (format_bits(tensor->dtype) / 8);
}

bool slab_next(const struct paging *paging, struct slab *slab) {
    slab->first += slab->count;
    slab->row = (uint32_t)(slab->first / paging->width);
    slab->column = (uint32_t)(slab->first % paging->width);
    slab->width = MIN(paging->width - slab->column, SLAB_ELEMENTS);
    uint32_t rows_left = paging->matrices * paging->height - slab->row;
    slab->count = (size_t)slab->width * MIN(rows_left, MAX(SLAB_ELEMENTS / paging->width, 1));
    return slab->count > 0;
}

bool padding_next(const struct paging *paging, struct strip *strip) {
    uint32_t lines = paging_lines_per_matrix(paging),
             width = paging->pages_across * paging->page.width;
    if (lines == paging->height && width == paging->width)
        return false;
    for (strip->column += strip->width; strip->line < paging->matrices * lines; strip->line++) {
        if (strip->line % lines < paging->height)
            strip->column = MAX(strip->column, paging->width);
        strip->width = MIN(width - strip->column, SLAB_ELEMENTS);
        if (strip->width > 0)
            return true;
        strip->column = 0;
    }
    return false;
}

/* The top left part of a page that logical elements fill. */
static struct tile logical_part(const struct paging *paging, uint32_t page) {
    uint32_t down = page / paging->pages_across % paging->pages_down;
    uint32_t across = page % paging->pages_across;
    return (struct tile){MIN(paging->height - down * paging->page.height, paging->page.height),
                         MIN(paging->width - across * paging->page.width, paging->page.width)};
}

static void visit_face_rows(const struct tensor *tensor, struct tile part, byte_run_visitor *visit,
                            void *context) {
    uint32_t exponent_bytes = format_exponent_bytes(tensor->dtype, tensor->tile);
    unsigned bits = format_bits(tensor->dtype);
    struct tile stored = tensor->tile;
    if (tensor_is_transposed(tensor)) {
        stored = paging_transpose(stored);
        part = paging_transpose(part);
    }
    for (uint32_t y = 0; y < part.height; y++) {
        for (uint32_t x = 0; x < part.width; x += FACE_SIDE) {
            uint32_t index = paging_index_in_page(stored, y, x);
            if (exponent_bytes)
                visit(context, index / FACE_SIDE, 1);
            visit(context, exponent_bytes + index * bits / 8,
                  (uint32_t)divide_up((uint64_t)MIN(part.width - x, FACE_SIDE) * bits, 8));
        }
    }
}

void tensor_visit_logical_bytes(const struct tensor *tensor, uint32_t page, byte_run_visitor *visit,
                                void *context) {
    struct tile part = logical_part(&tensor->paging, page);
    if (tensor->layout != LAYOUT_TILE)
        visit(context, 0, part.width * (format_bits(tensor->dtype) / 8));
    else if (part.height == tensor->tile.height && part.width == tensor->tile.width &&
             !format_is_block(tensor->dtype))
        visit(context, 0, tensor->page_bytes);
    else
        visit_face_rows(tensor, part, visit, context);
}

/* The lowest byte from `from` on among the runs seen so far. */
struct lowest_byte_search {
    uint32_t from;
    uint32_t lowest;
};

static void note_run(void *context, uint32_t start, uint32_t size) {
    struct lowest_byte_search *search = context;
    if (start + size > search->from)
        search->lowest = MIN(search->lowest, MAX(start, search->from));
}

bool tensor_first_logical_byte(const struct tensor *tensor, uint32_t page, uint32_t offset,
                               uint32_t size, uint32_t *first) {
    if (page >= tensor->page_count)
        return false;
    struct lowest_byte_search search = {offset, UINT32_MAX};
    tensor_visit_logical_bytes(tensor, page, note_run, &search);
    *first = search.lowest;
    return search.lowest != UINT32_MAX && search.lowest - offset < size;
}
