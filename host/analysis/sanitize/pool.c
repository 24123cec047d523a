#include "host/analysis/sanitize/pool.h"

#include "host/base/numbers.h"

static void add_block(struct pool *pool) {
    size_t blocks = pool->end / POOL_BLOCK_ITEMS + 1;
    pool->blocks = g_renew(uint8_t *, pool->blocks, blocks);
    pool->blocks[blocks - 1] = g_malloc0_n(POOL_BLOCK_ITEMS, pool->item_bytes);
    pool->states = g_realloc_n(pool->states, blocks, POOL_BLOCK_ITEMS);
}

void pool_init(struct pool *pool, size_t item_bytes, GDestroyNotify clear) {
    *pool = (struct pool){.item_bytes = item_bytes, .clear = clear};
    add_block(pool);
    pool->states[pool->end++] = ITEM_MARKED;
}

void pool_clear(struct pool *pool) {
    for (uint32_t number = 1; pool->clear && number < pool->end; number++)
        if (pool->states[number] != ITEM_SPARE)
            pool->clear(pool_at(pool, number));
    for (size_t i = 0; i < divide_up(pool->end, POOL_BLOCK_ITEMS); i++)
        g_free(pool->blocks[i]);
    g_free(pool->blocks);
    g_free(pool->states);
}

uint32_t pool_take(struct pool *pool) {
    uint32_t number = pool->spare;
    if (number) {
        pool->spare = *(uint32_t *)pool_at(pool, number);
    } else {
        if (pool->end % POOL_BLOCK_ITEMS == 0)
            add_block(pool);
        number = pool->end++;
    }
    pool->states[number] = ITEM_USED;
    pool->count++;
    return number;
}

void pool_release(struct pool *pool, uint32_t number) {
    void *item = pool_at(pool, number);
    if (pool->clear)
        pool->clear(item);
    *(uint32_t *)item = pool->spare;
    pool->spare = number;
    pool->states[number] = ITEM_SPARE;
    pool->count--;
}

/* Downward, so that the items are handed out again in the order in which they lie. */
void pool_sweep(struct pool *pool) {
    for (uint32_t number = pool->end - 1; number > 0; number--) {
        if (pool->states[number] == ITEM_USED)
            pool_release(pool, number);
        else if (pool->states[number] == ITEM_MARKED)
            pool->states[number] = ITEM_USED;
    }
}
