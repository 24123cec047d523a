/*
 * The three stages of a bitonic top-k. Each column of two tiles is a sequence of 64 values, and the
 * two tiles after them hold the indices, which move with their values. Equal values never swap
 * here, though on the card some do.
 *
 * Variant: the first run ascends.
 */
#include "host/tensix/sfpu/function.h"

enum {
    LENGTH = 2 * TILE_SIDE,
    LAST_PHASE = 5, /* that makes a run of LENGTH */
    /* The card holds this many values at once, and gives shorter runs a fixed direction. */
    BATCH = 16,
};

static void swap(uint32_t *a, uint32_t *b) {
    uint32_t word = *a;
    *a = *b;
    *b = word;
}

/* Puts the greater value at `high`, in every column. */
static void order(struct tensix_tile *tiles, unsigned high, unsigned low) {
    struct tensix_tile *a = &tiles[high / TILE_SIDE], *b = &tiles[low / TILE_SIDE];
    for (unsigned column = 0; column < TILE_SIDE; column++) {
        unsigned i = tile_position(high % TILE_SIDE, column),
                 j = tile_position(low % TILE_SIDE, column);
        if (rank_of(a->values[i]) < rank_of(b->values[j])) {
            swap(&a->values[i], &b->values[j]);
            swap(&a[2].values[i], &b[2].values[j]);
        }
    }
}

/* Runs of `length` values start `stride` apart, up to `end`. They alternate in direction. */
struct runs {
    unsigned length;
    unsigned stride;
    unsigned end;
    bool ascending;
};

static void compare_at_distance(struct tensix_tile *tiles, struct runs runs, unsigned distance) {
    bool ascending = runs.ascending && runs.length >= BATCH;
    for (unsigned start = 0; start + runs.length <= runs.end; start += runs.stride) {
        for (unsigned i = 0; i < runs.length; i++)
            if (!(i & distance))
                order(tiles, start + i + (ascending ? distance : 0),
                      start + i + (ascending ? 0 : distance));
        ascending = !ascending;
    }
}

static void sort_bitonic(struct tensix_tile *tiles, struct runs runs, unsigned first_distance) {
    for (unsigned distance = first_distance; distance; distance /= 2)
        compare_at_distance(tiles, runs, distance);
}

/* (last phase, first phase, last step, first step). Steps count only if there is one phase. */
TILE_FUNCTION(TOPK_SORT) {
    uint32_t last = call->parameters[0], first = call->parameters[1];
    for (uint32_t phase = MIN(first, LAST_PHASE); phase <= MIN(last, LAST_PHASE); phase++) {
        struct runs runs = {2U << phase, 2U << phase, LENGTH, call->variant};
        /* Step n compares at a distance of 2^(n - 1). Those within a batch are never left out. */
        for (unsigned step = phase + 1; step > 0; step--) {
            unsigned distance = 1U << (step - 1);
            if (first != last || distance < BATCH ||
                (step > call->parameters[2] && step <= call->parameters[3]))
                compare_at_distance(tile, runs, distance);
        }
    }
}

/* How far apart the runs of k that are left lie, after so many merges. */
static unsigned spacing(unsigned k, uint32_t merges) {
    return MIN(k << MIN(merges, LAST_PHASE), TILE_SIDE);
}

static unsigned values_left(unsigned k, uint32_t merges) {
    return MAX((unsigned)LENGTH >> MIN(merges, LAST_PHASE), 2 * k);
}

/* (merges so far, k). The first of each two runs gets their best: the least, in the variant. */
TILE_FUNCTION(TOPK_MERGE) {
    unsigned k = CLAMP(call->parameters[1], 1, TILE_SIDE),
             distance = spacing(k, call->parameters[0]);
    unsigned end = values_left(k, call->parameters[0]) / k * distance;
    for (unsigned start = 0; start + distance + k <= MIN(end, LENGTH); start += 2 * distance)
        for (unsigned i = start; i < start + k; i++)
            order(tile, call->variant ? i + distance : i, call->variant ? i : i + distance);
}

/* (merges before the last, k, its logarithm, whether to skip the second half) */
TILE_FUNCTION(TOPK_REBUILD) {
    unsigned k = 1U << MIN(call->parameters[2], LAST_PHASE + 1);
    uint32_t merges = call->parameters[0] + 1;
    struct runs runs = {k, k, LENGTH, call->variant};
    if (k <= BATCH) {
        unsigned count = MAX(values_left(k, merges) >> (call->parameters[3] & 1), BATCH) / k;
        runs.stride = spacing(k, merges);
        runs.end = MIN(count * runs.stride, LENGTH);
    }
    if (k > 2)
        sort_bitonic(tile, runs, k / 2);
}
