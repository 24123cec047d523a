#include "host/model/tensor/pages.h"

#include <string.h>

#include "abi/memory_map.h"
#include "host/model/tensor/block_float.h"

/* Elements that follow each other in a line, and are a step apart in a page. */
struct element_run {
    uint8_t *page;
    uint32_t index; /* in the page */
    uint32_t count;
};

/* A position in a strip. */
struct strip_cursor {
    uint32_t page;
    uint32_t y;
    uint32_t x;
    uint32_t left;
};

void pages_init(struct pages *pages, const struct tensor *tensor, const struct tensor_view *view) {
    *pages = (struct pages){
        .tensor = tensor,
        .view = view,
        .bits = format_bits(tensor->dtype),
        .plain_bytes = format_plain_type(tensor->dtype).bytes,
        .exponent_bytes = format_exponent_bytes(tensor->dtype, tensor->tile),
        .step = tensor_is_transposed(tensor) ? FACE_SIDE : 1,
    };
}

static inline uint8_t *page_start(struct pages *pages, uint32_t page) {
    typeof(pages->cached[0]) *entry = &pages->cached[page % CACHED_PAGES];
    if (entry->page != page || !entry->start) {
        struct page_location at = tensor_locate(pages->tensor, page);
        entry->page = page;
        entry->start = pages->view->nodes[at.node] + (at.address - pages->tensor->address);
    }
    return entry->start;
}

static inline struct strip_cursor walk_along(const struct paging *paging, struct strip strip) {
    return (struct strip_cursor){paging_page_of(paging, strip.line, strip.column),
                                 strip.line % paging->page.height,
                                 strip.column % paging->page.width, strip.width};
}

static inline struct element_run next_run(struct pages *pages, struct strip_cursor *walk) {
    struct tile page = pages->tensor->paging.page;
    bool is_tile = pages->tensor->layout == LAYOUT_TILE;
    uint32_t room = is_tile ? FACE_SIDE - walk->x % FACE_SIDE : page.width - walk->x;
    struct element_run run = {page_start(pages, walk->page),
                              paging_index(pages->tensor, walk->y, walk->x), MIN(room, walk->left)};
    walk->left -= run.count;
    walk->x += run.count;
    if (walk->x == page.width) {
        walk->x = 0;
        walk->page++;
    }
    return run;
}

static inline size_t byte_of(const struct pages *pages, uint32_t index) {
    return pages->exponent_bytes + (size_t)index * pages->bits / 8;
}

/* Whole face rows are the bulk of the work, and a constant size saves each of them a call. */
static inline void copy_run(void *to, const void *from, size_t size) {
    if (size == FACE_SIDE * sizeof(uint16_t))
        memcpy(to, from, FACE_SIDE * sizeof(uint16_t));
    else if (size == FACE_SIDE * sizeof(uint32_t))
        memcpy(to, from, FACE_SIDE * sizeof(uint32_t));
    else
        memcpy(to, from, size);
}

static void unpack_block(const struct pages *pages, struct element_run run, uint32_t *values) {
    unsigned bits = pages->bits, mask = (1U << bits) - 1;
    for (uint32_t i = run.index; i < run.index + run.count * pages->step; i += pages->step)
        *values++ = block_decode(run.page[byte_of(pages, i)] >> i * bits % 8 & mask,
                                 run.page[i / FACE_SIDE], bits);
}

/* Its block's exponent is in the page already. */
static inline void pack_element(const struct pages *pages, uint8_t *page, uint32_t index,
                                uint32_t value) {
    unsigned bits = pages->bits, shift = index * bits % 8, mask = ((1U << bits) - 1) << shift;
    uint8_t *byte = &page[byte_of(pages, index)];
    *byte =
        (uint8_t)((*byte & ~mask) | block_encode(value, page[index / FACE_SIDE], bits) << shift);
}

static void pack_across_blocks(const struct pages *pages, struct element_run run,
                               const uint32_t *values) {
    for (uint32_t i = 0, index = run.index; i < run.count; i++, index += pages->step) {
        uint8_t *exponent = &run.page[index / FACE_SIDE], own = block_exponent(&values[i], 1);
        if (!pages->sets_exponents)
            pack_element(pages, run.page, index, values[i]);
        else if (index % FACE_SIDE == 0 || own > *exponent)
            *exponent = own;
    }
}

/* Padding that is to be poison is left as it is, and does not affect the exponent. */
static void pack_block(const struct pages *pages, struct element_run run, const uint32_t *values) {
    unsigned count = pages->has_padding ? FACE_SIDE : run.count;
    uint32_t block[FACE_SIDE] = {0};
    for (unsigned i = 0; i < count; i++)
        block[i] = i < run.count ? values[i] : pages->padding;
    run.page[run.index / FACE_SIDE] = block_exponent(block, count);
    for (unsigned i = 0; i < count; i++)
        pack_element(pages, run.page, run.index + i, block[i]);
    if (run.index == 0) { /* small tiles have fewer exponents than room for them */
        uint32_t blocks = pages->tensor->tile.height * pages->tensor->tile.width / FACE_SIDE;
        memset(run.page + blocks, 0, pages->exponent_bytes - blocks);
    }
}

void pages_read(struct pages *pages, struct strip strip, void *elements) {
    uint8_t *next = elements;
    for (struct strip_cursor walk = walk_along(&pages->tensor->paging, strip); walk.left > 0;) {
        struct element_run run = next_run(pages, &walk);
        size_t size = (size_t)run.count * pages->plain_bytes;
        if (pages->exponent_bytes)
            unpack_block(pages, run, (uint32_t *)next);
        else if (pages->step > 1)
            for (uint32_t i = 0; i < run.count; i++)
                memcpy(next + (size_t)i * pages->plain_bytes,
                       run.page + byte_of(pages, run.index + i * pages->step), pages->plain_bytes);
        else
            copy_run(next, run.page + byte_of(pages, run.index), size);
        next += size;
    }
}

void pages_write(struct pages *pages, struct strip strip, const void *elements) {
    const uint8_t *next = elements;
    for (struct strip_cursor walk = walk_along(&pages->tensor->paging, strip); walk.left > 0;) {
        struct element_run run = next_run(pages, &walk);
        size_t size = (size_t)run.count * pages->plain_bytes;
        if (pages->exponent_bytes)
            (pages->step > 1 ? pack_across_blocks : pack_block)(pages, run, (const uint32_t *)next);
        else if (pages->step > 1)
            for (uint32_t i = 0; i < run.count; i++)
                memcpy(run.page + byte_of(pages, run.index + i * pages->step),
                       next + (size_t)i * pages->plain_bytes, pages->plain_bytes);
        else
            copy_run(run.page + byte_of(pages, run.index), next, size);
        next += size;
    }
}

static struct strip slab_strip(const struct pages *pages, const struct slab *slab, uint32_t row) {
    return (struct strip){paging_line_of_row(&pages->tensor->paging, row), slab->column,
                          slab->width};
}

void pages_read_slab(struct pages *pages, const struct slab *slab, void *elements) {
    for (uint32_t done = 0, row = slab->row; done < slab->count; done += slab->width, row++)
        pages_read(pages, slab_strip(pages, slab, row),
                   (uint8_t *)elements + (size_t)done * pages->plain_bytes);
}

void pages_write_slab(struct pages *pages, const struct slab *slab, const void *elements) {
    for (uint32_t done = 0, row = slab->row; done < slab->count; done += slab->width, row++)
        pages_write(pages, slab_strip(pages, slab, row),
                    (const uint8_t *)elements + (size_t)done * pages->plain_bytes);
}

struct page_location pages_locate(const struct pages *pages, uint32_t line, uint32_t column) {
    const struct paging *paging = &pages->tensor->paging;
    struct strip_cursor walk = walk_along(paging, (struct strip){line, column, 1});
    struct page_location location = tensor_locate(pages->tensor, walk.page);
    location.address += (uint32_t)byte_of(pages, paging_index(pages->tensor, walk.y, walk.x));
    return location;
}

void pages_locate_slab(struct pages *pages, const struct slab *slab, uint8_t **starts) {
    for (uint32_t done = 0, row = slab->row; done < slab->count; row++) {
        const struct strip strip = slab_strip(pages, slab, row);
        for (struct strip_cursor walk = walk_along(&pages->tensor->paging, strip); walk.left > 0;) {
            struct element_run run = next_run(pages, &walk);
            for (uint32_t i = 0; i < run.count; i++)
                starts[done++] = run.page + byte_of(pages, run.index + i * pages->step);
        }
    }
}

static struct element_run element_at(struct pages *pages, uint32_t line, uint32_t column) {
    struct strip_cursor walk = walk_along(&pages->tensor->paging, (struct strip){line, column, 1});
    return next_run(pages, &walk);
}

uint8_t pages_exponent(struct pages *pages, uint32_t line, uint32_t column) {
    struct element_run run = element_at(pages, line, column);
    return run.page[run.index / FACE_SIDE];
}

static uint8_t poison_byte(size_t offset) {
    return (uint8_t)(CRADLE_POISON >> offset % sizeof(uint32_t) * 8);
}

static bool is_poison(const uint8_t *page, size_t offset, size_t size) {
    for (size_t i = offset; i < offset + size; i++)
        if (page[i] != poison_byte(i))
            return false;
    return true;
}

/* One byte looks like poison too often by chance, so narrow elements are judged with others. */
bool pages_unwritten(struct pages *pages, uint32_t line, uint32_t column) {
    struct element_run run = element_at(pages, line, column);
    size_t offset = byte_of(pages, run.index);
    if (pages->exponent_bytes)
        return is_poison(run.page, byte_of(pages, run.index / FACE_SIDE * FACE_SIDE),
                         FACE_SIDE * pages->bits / 8);
    if (pages->plain_bytes > 1)
        return is_poison(run.page, offset, pages->plain_bytes);
    return (offset > 0 && is_poison(run.page, offset - 1, 2)) ||
           (offset + 1 < pages->tensor->page_stride && is_poison(run.page, offset, 2));
}

void poison_fill(uint8_t *start, size_t size) {
    enum { PATTERN_BYTES = 4096 };
    for (size_t i = 0; i < MIN(size, PATTERN_BYTES); i++)
        start[i] = poison_byte(i);
    for (size_t done = PATTERN_BYTES; done < size; done += PATTERN_BYTES)
        memcpy(start + done, start, MIN(size - done, PATTERN_BYTES));
}

void poison_tensor(const struct tensor *tensor, const struct tensor_view *view) {
    for (unsigned bank = 0; bank < tensor->distribution.banks.count; bank++) {
        unsigned node = tensor->distribution.banks.cores[bank];
        poison_fill(view->nodes[node], tensor_extent(tensor, node));
    }
}
