/*
 * Where each element lies in its page.
 *
 * Here a tensor is one tall matrix: its matrices, each padded to whole pages, one under another. A
 * "line" is a row of that, and a "row" is one of the logical tensor.
 *
 * A tile is made of faces, 16 elements wide and up to 16 high. Both the faces of a tile and the
 * elements of a face go row by row, or column by column if the tile is transposed. The 16 elements
 * that follow each other in a face are a block, and block floats have an exponent for each.
 */
#pragma once

#include "host/model/tensor/format.h"

enum { SLAB_ELEMENTS = 8192 };

/* Logical elements that follow each other: whole rows, or a piece of one that is too long. */
struct slab {
    uint64_t first;
    size_t count;
    uint32_t row;
    uint32_t column;
    uint32_t width;
};

/* Starts from a zeroed slab. Returns false after the last. */
bool slab_next(const struct paging *paging, struct slab *slab);

/* Padding elements of one line. */
struct strip {
    uint32_t line;
    uint32_t column;
    uint32_t width; /* at most SLAB_ELEMENTS */
};

/* Starts from a zeroed strip. Returns false after the last. */
bool padding_next(const struct paging *paging, struct strip *strip);

static inline uint32_t paging_lines_per_matrix(const struct paging *paging) {
    return paging->pages_down * paging->page.height;
}

static inline uint32_t paging_line_of_row(const struct paging *paging, uint32_t row) {
    if (paging_lines_per_matrix(paging) == paging->height)
        return row;
    return row / paging->height * paging_lines_per_matrix(paging) + row % paging->height;
}

static inline uint32_t paging_page_of(const struct paging *paging, uint32_t line, uint32_t column) {
    return line / paging->page.height * paging->pages_across + column / paging->page.width;
}

/* How many elements come before that one in its page, which may also be a piece of a row. */
static inline uint32_t paging_index_in_page(struct tile page, uint32_t y, uint32_t x) {
    uint32_t face_elements = MIN(page.height, FACE_SIDE) * FACE_SIDE;
    return y / FACE_SIDE * FACE_SIDE * page.width + x / FACE_SIDE * face_elements +
           y % FACE_SIDE * FACE_SIDE + x % FACE_SIDE;
}

static inline struct tile paging_transpose(struct tile tile) {
    return (struct tile){tile.width, tile.height};
}

/* The same for a page of that tensor. */
static inline uint32_t paging_index(const struct tensor *tensor, uint32_t y, uint32_t x) {
    struct tile page = tensor->paging.page;
    return tensor_is_transposed(tensor) ? paging_index_in_page(paging_transpose(page), x, y)
                                        : paging_index_in_page(page, y, x);
}

/* A tile, or the piece of a row that one shard holds. */
struct tile paging_page_shape(const struct tensor *tensor);

/* Sets the paging and the pages' size and count, for a tensor whose volume is within the limit. */
void paging_init(struct tensor *tensor);
