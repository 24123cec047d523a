/*
 * Items of one size, known by number and reclaimed by marking and sweeping. Number 0 is a zeroed
 * item that is never handed out. Items do not move.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { POOL_BLOCK_ITEMS = 4096 };

enum item_state { ITEM_SPARE, ITEM_USED, ITEM_MARKED };

struct pool {
    size_t item_bytes;
    GDestroyNotify clear; /* called on each item that is reclaimed, if not NULL */
    uint8_t **blocks;
    uint8_t *states;
    uint32_t end;   /* numbers from here on have never been used */
    uint32_t spare; /* the first reclaimed item; each holds the number of the next */
    uint32_t count; /* in use */
};

void pool_init(struct pool *pool, size_t item_bytes, GDestroyNotify clear);
void pool_clear(struct pool *pool);

/* The item's bytes are for the caller to fill. */
uint32_t pool_take(struct pool *pool);
void pool_release(struct pool *pool, uint32_t number);

/* Returns whether this is the item's first mark since the last sweep. */
static inline bool pool_mark(struct pool *pool, uint32_t number) {
    bool first = pool->states[number] == ITEM_USED;
    pool->states[number] = ITEM_MARKED;
    return first;
}

void pool_sweep(struct pool *pool);

static inline void *pool_at(const struct pool *pool, uint32_t number) {
    return pool->blocks[number / POOL_BLOCK_ITEMS] + number % POOL_BLOCK_ITEMS * pool->item_bytes;
}
