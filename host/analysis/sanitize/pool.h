/*
 * Items of one size, known by number and reclaimed by marking and sweeping. Number 0 is a zeroed
 * item that is never handed out. Items do not move.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { POOL_BLOCK_ITEMS = 4096, POOL_PREFETCH_ITEMS = 6 };

enum item_state { ITEM_SPARE, ITEM_USED, ITEM_MARKED };

struct pool {
    size_t item_bytes;
    uint8_t **blocks;
    uint8_t *states;
    uint32_t *spares; /* the next to be handed out is last */
    uint32_t spare_count;
    uint32_t end;   /* numbers from here on have never been used */
    uint32_t count; /* in use */
};

void pool_init(struct pool *pool, size_t item_bytes);
void pool_clear(struct pool *pool);

static inline void *pool_at(const struct pool *pool, uint32_t number) {
    return pool->blocks[number / POOL_BLOCK_ITEMS] + number % POOL_BLOCK_ITEMS * pool->item_bytes;
}

/* Adds a zeroed spare. */
void pool_grow(struct pool *pool);

/* The item is as it was when it was reclaimed, or zeroed if it is new. */
static inline uint32_t pool_take(struct pool *pool) {
    if (G_UNLIKELY(pool->spare_count == 0))
        pool_grow(pool);
    uint32_t left = --pool->spare_count, number = pool->spares[left];
    if (left >= POOL_PREFETCH_ITEMS)
        __builtin_prefetch(pool_at(pool, pool->spares[left - POOL_PREFETCH_ITEMS]), 1);
    pool->count++;
    pool->states[number] = ITEM_USED;
    return number;
}

static inline void pool_release(struct pool *pool, uint32_t number) {
    pool->spares[pool->spare_count++] = number;
    pool->count--;
    pool->states[number] = ITEM_SPARE;
}

/* Returns whether this is the item's first mark since the last sweep. */
static inline bool pool_mark(struct pool *pool, uint32_t number) {
    bool first = pool->states[number] == ITEM_USED;
    pool->states[number] = ITEM_MARKED;
    return first;
}

/* Reclaims the items that have no mark, without touching them. */
void pool_sweep(struct pool *pool);
