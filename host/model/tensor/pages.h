/* A tensor's pages in memory, read and written as lines of plain elements. */
#pragma once

#include "host/model/tensor/paging.h"

enum { CACHED_PAGES = 512 };

struct pages {
    const struct tensor *tensor;
    const struct tensor_view *view;
    unsigned bits; /* of a stored element */
    unsigned plain_bytes;
    uint32_t exponent_bytes;
    uint32_t step;       /* in a face, from an element to the one on its right */
    bool sets_exponents; /* see pages_write() */
    bool has_padding;    /* set by a writer that has a value for it */
    uint32_t padding;    /* a plain element, to complete blocks with */
    struct {
        uint32_t page;
        uint8_t *start;
    } cached[CACHED_PAGES]; /* since every line of a tile needs its place again */
};

void pages_init(struct pages *pages, const struct tensor *tensor, const struct tensor_view *view);

void pages_read(struct pages *pages, struct strip strip, void *elements);
void pages_read_slab(struct pages *pages, const struct slab *slab, void *elements);

/*
 * Of block floats, a strip must start at the left edge of a face. But in transposed tiles a line
 * crosses the blocks, so all lines are written twice, from the top: first with `sets_exponents`.
 */
void pages_write(struct pages *pages, struct strip strip, const void *elements);
void pages_write_slab(struct pages *pages, const struct slab *slab, const void *elements);

/* Where an element's own bits start. */
struct page_location pages_locate(const struct pages *pages, uint32_t line, uint32_t column);
void pages_locate_slab(struct pages *pages, const struct slab *slab, uint8_t **starts);

/* The exponent that a block float shares. */
uint8_t pages_exponent(struct pages *pages, uint32_t line, uint32_t column);

/* Whether an element still holds poison. */
bool pages_unwritten(struct pages *pages, uint32_t line, uint32_t column);

/* `start` is at an even address in its node. */
void poison_fill(uint8_t *start, size_t size);
void poison_tensor(const struct tensor *tensor, const struct tensor_view *view);
