/*
 * Sums, extremes and broadcasts across a tile's rows or columns. A reduction writes only its first
 * row or column; the card leaves partial results around it.
 */
#include "host/tensix/sfpu/function.h"

static uint32_t *at(struct tensix_tile *tile, unsigned row, unsigned column) {
    return &tile->values[tile_position(row, column)];
}

/* Down each column. Variant: it starts from zero, and not from the last tile's sums. */
TILE_FUNCTION(CUMSUM) {
    for (unsigned column = 0; column < TILE_SIDE; column++) {
        float sum = call->variant ? 0 : call->registers->running_sums[column];
        for (unsigned row = 0; row < TILE_SIDE; row++) {
            sum += real_of(*at(tile, row, column));
            *at(tile, row, column) = stored(call, sum);
        }
        call->registers->running_sums[column] = sum;
    }
}

/* (of the average, of a new value) */
TILE_FUNCTION(EMA_WEIGHTS) {
    for (unsigned i = 0; i < G_N_ELEMENTS(call->registers->weights); i++)
        call->registers->weights[i] = real_of(call->parameters[i]);
}

TILE_FUNCTION(EMA_CLEAR) {
    memset(call->registers->averages, 0, sizeof call->registers->averages);
}

TILE_FUNCTION(EMA) {
    const float *weights = call->registers->weights;
    for (unsigned row = 0; row < TILE_SIDE; row++)
        for (unsigned column = 0; column < TILE_SIDE; column++) {
            float *average = &call->registers->averages[column];
            double value = real_of(other->values[tile_position(row, column)]);
            *average = (float)(weights[1] * value + weights[0] * *average);
            *at(tile, row, column) = stored(call, *average);
        }
}

/* (the input's row, the row that it is added to) */
TILE_FUNCTION(ADD_ROW) {
    unsigned from = call->parameters[0] % TILE_SIDE, to = call->parameters[1] % TILE_SIDE;
    for (unsigned column = 0; column < TILE_SIDE; column++)
        *at(tile, to, column) =
            stored(call, (double)real_of(*at(tile, to, column)) +
                             real_of(other->values[tile_position(from, column)]));
}

/* These two only add whole vectors, so they leave 4 rows, or 8 columns, for the caller to add. */
TILE_FUNCTION(SUM_INT_COLUMNS) {
    for (unsigned row = 4; row < TILE_SIDE; row++)
        for (unsigned column = 0; column < TILE_SIDE; column++)
            *at(tile, row % 4, column) += *at(tile, row, column);
}

TILE_FUNCTION(SUM_INT_ROWS) {
    for (unsigned row = 0; row < TILE_SIDE; row++)
        for (unsigned column = 0; column < FACE_SIDE; column += 2)
            *at(tile, row, column) += *at(tile, row, column + 1) +
                                      *at(tile, row, column + FACE_SIDE) +
                                      *at(tile, row, column + FACE_SIDE + 1);
}

enum reduction { SUM, AVERAGE, MAXIMUM, MINIMUM };

/*
 * Variant: the values are integers. The third parameter says whether they have a sign; unlike any
 * other function, sfpu_reduce() then takes them for a sign and a magnitude.
 */
static uint32_t total(const struct sfpu_call *call, const uint32_t *words, unsigned count,
                      unsigned divisor) {
    bool has_sign = call->parameters[2];
    double real_sum = 0;
    uint32_t sum = 0;
    for (unsigned i = 0; i < count; i++) {
        real_sum += real_of(words[i]);
        sum += has_sign ? twos_complement(words[i]) : words[i];
    }
    if (!call->variant)
        return stored(call, real_sum / divisor);
    return has_sign ? other_sign_form((uint32_t)((int32_t)sum / (int32_t)divisor)) : sum / divisor;
}

static uint32_t reduced(const struct sfpu_call *call, enum reduction kind, const uint32_t *words,
                        unsigned count) {
    if (kind == SUM || kind == AVERAGE)
        return total(call, words, count, kind == SUM ? 1 : TILE_SIDE);
    uint32_t best = words[0];
    for (unsigned i = 1; i < count; i++)
        best = kind == MAXIMUM ? greater_word(best, words[i]) : lesser_word(best, words[i]);
    return best;
}

static void reduce_columns(const struct sfpu_call *call, enum reduction kind,
                           struct tensix_tile *tile) {
    for (unsigned column = 0; column < TILE_SIDE; column++) {
        uint32_t words[TILE_SIDE];
        for (unsigned row = 0; row < TILE_SIDE; row++)
            words[row] = *at(tile, row, column);
        *at(tile, 0, column) = reduced(call, kind, words, TILE_SIDE);
    }
}

/* Each tile's result goes through DST, and then the first tile gets that of them all. */
static void reduce_row(const struct sfpu_call *call, enum reduction kind, struct tensix_tile *tiles,
                       unsigned count, unsigned row) {
    uint32_t results[DST_TILES];
    for (unsigned i = 0; i < count; i++) {
        uint32_t words[TILE_SIDE];
        for (unsigned column = 0; column < TILE_SIDE; column++)
            words[column] = *at(&tiles[i], row, column);
        results[i] = *at(&tiles[i], row, 0) = reduced(call, kind, words, TILE_SIDE);
    }
    *at(tiles, row, 0) = reduced(call, kind, results, count);
}

static void reduce_rows(const struct sfpu_call *call, enum reduction kind,
                        struct tensix_tile *block) {
    size_t width = call->parameters[0], height = call->parameters[1];
    for (size_t i = 0; width && i < height; i++)
        for (unsigned row = 0; row < TILE_SIDE; row++)
            reduce_row(call, kind, &block[i * width], (unsigned)width, row);
}

TILE_FUNCTION(SUM_COLUMNS) {
    reduce_columns(call, SUM, tile);
}

TILE_FUNCTION(AVERAGE_COLUMNS) {
    reduce_columns(call, AVERAGE, tile);
}

TILE_FUNCTION(MAX_COLUMNS) {
    reduce_columns(call, MAXIMUM, tile);
}

TILE_FUNCTION(MIN_COLUMNS) {
    reduce_columns(call, MINIMUM, tile);
}

TILE_FUNCTION(SUM_ROWS) {
    reduce_rows(call, SUM, tile);
}

TILE_FUNCTION(MAX_ROWS) {
    reduce_rows(call, MAXIMUM, tile);
}

/* Variant: integers. The parameter says that they have a sign, which only Wormhole keeps apart. */
static uint32_t top_row_sum(const struct sfpu_call *call, uint32_t a, uint32_t b) {
    if (!call->variant)
        return stored(call, (double)real_of(a) + real_of(b));
    if (call->parameters[0] && call->is_wormhole)
        return other_sign_form(twos_complement(a) + twos_complement(b));
    return a + b;
}

WORD_FUNCTION(ADD_TOP_ROW, AS_BITS, top_row_sum(call, a, b));

static void broadcast(const struct sfpu_call *call, struct tensix_tile *tile,
                      const struct tensix_tile *other, bool of_column) {
    float vector[TILE_SIDE];
    for (unsigned i = 0; i < TILE_SIDE; i++)
        vector[i] = real_of(other->values[of_column ? tile_position(i, 0) : tile_position(0, i)]);
    uint32_t operation = call->parameters[0];
    for (unsigned row = 0; row < TILE_SIDE; row++)
        for (unsigned column = 0; column < TILE_SIDE; column++) {
            float x = real_of(*at(tile, row, column)), y = vector[of_column ? row : column];
            *at(tile, row, column) = stored(call, operation == CRADLE_SFPU_PLUS    ? x + y
                                                  : operation == CRADLE_SFPU_MINUS ? x - y
                                                                                   : x * y);
        }
}

TILE_FUNCTION(BROADCAST_COLUMN) {
    broadcast(call, tile, other, true);
}

TILE_FUNCTION(BROADCAST_ROW) {
    broadcast(call, tile, other, false);
}
