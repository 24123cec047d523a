#include "host/analysis/sanitize/pool.h"

#include "host/base/numbers.h"

static void add_block(struct pool *pool) {
    size_t blocks = pool->end / POOL_BLOCK_ITEMS + 1;
    pool->blocks = g_renew(uint8_t *, pool->blocks, blocks);
    pool->blocks[blocks - 1] = g_malloc0_n(POOL_BLOCK_ITEMS, pool->item_bytes);
    pool->states = g_realloc_n(pool->states, blocks, POOL_BLOCK_ITEMS);
    pool->spares = g_renew(uint32_t, pool->spares, blocks * POOL_BLOCK_ITEMS);
}

void pool_init(struct pool *pool, size_t item_bytes) {
    *pool = (struct pool){.item_bytes = item_bytes};
    add_block(pool);
    pool->states[pool->end++] = ITEM_MARKED;
}

void pool_clear(struct pool *pool) {
    for (size_t i = 0; i < divide_up(pool->end, POOL_BLOCK_ITEMS); i++)
        g_free(pool->blocks[i]);
    g_free(pool->blocks);
    g_free(pool->states);
    g_free(pool->spares);
}

void pool_grow(struct pool *pool) {
    if (pool->end % POOL_BLOCK_ITEMS == 0)
        add_block(pool);
    pool->states[pool->end] = ITEM_SPARE;
    pool->spares[pool->spare_count++] = pool->end++;
}

/* Downward, so that the items are handed out again in the order in which they lie. */
void pool_sweep(struct pool *pool) {
    uint8_t *states = pool->states;
    uint32_t *spares = pool->spares, spare_count = 0;
    for (uint32_t number = pool->end - 1; number > 0; number--) {
        bool kept = states[number] == ITEM_MARKED;
        states[number] = kept ? ITEM_USED : ITEM_SPARE;
        spares[spare_count] = number;
        spare_count += !kept;
    }
    pool->spare_count = spare_count;
    pool->count = pool->end - 1 - spare_count;
}
