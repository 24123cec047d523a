/*
 * A number below 2^31 for each byte of a 32-bit address space, 0 at first. A line of bytes that
 * agree takes one word, and so does a chunk of lines that were filled at once.
 */
#pragma once

#include "host/analysis/sanitize/pool.h"

struct shadow_chunk {
    uint32_t *lines;
    uint32_t number; /* of every byte, if it has no lines */
};

struct shadow {
    struct shadow_chunk *chunks;
    uint32_t chunk_count;
    struct pool *splits; /* lines whose bytes differ; several shadows may share the pool */
};

void shadow_splits_init(struct pool *splits);
void shadow_clear(struct shadow *shadow);

/* Gives the number at `address`, and how many of `size` bytes from there on have it; size > 0. */
uint32_t shadow_run(const struct shadow *shadow, uint32_t address, uint32_t size, uint32_t *number);

void shadow_fill(struct shadow *shadow, uint32_t address, uint32_t size, uint32_t number);

/* The numbers of the bytes from there to the end of an aligned word, to read or change. */
uint32_t *shadow_bytes(struct shadow *shadow, uint32_t address);

/* Visits every number but 0 at least once. Returns how many words it looked at. */
size_t shadow_visit(const struct shadow *shadow, void (*visit)(void *context, uint32_t number),
                    void *context);
