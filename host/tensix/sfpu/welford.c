/* Welford's running mean and variance of each column, which the SFPU keeps in two registers. */
#include "host/tensix/sfpu/function.h"

enum { VECTOR_ROWS = 4 };

TILE_FUNCTION(WELFORD_CLEAR) {
    memset(call->registers->means, 0, sizeof call->registers->means);
    memset(call->registers->squares, 0, sizeof call->registers->squares);
}

/* (row, its reciprocal). They come from the kernel's own table, which may be wrong. */
TILE_FUNCTION(WELFORD_RECIPROCAL) {
    call->registers->reciprocals[call->parameters[0] % TILE_SIDE] = real_of(call->parameters[1]);
}

/* (first row, rows) */
TILE_FUNCTION(WELFORD_UPDATE) {
    struct sfpu_registers *state = call->registers;
    uint32_t first = call->parameters[0], rows = call->parameters[1];
    for (uint32_t row = first; row < TILE_SIDE && row - first < rows; row++)
        for (unsigned column = 0; column < TILE_SIDE; column++) {
            float x = real_of(tile->values[tile_position(row, column)]);
            double deviation = x - state->means[column];
            float mean = (float)(deviation * state->reciprocals[row] + state->means[column]);
            state->squares[column] = (float)(deviation * (x - mean) + state->squares[column]);
            state->means[column] = mean;
        }
}

/* Where a column's lane lies when a register is stored as it is. A group is four rows of a face. */
static unsigned lane_position(uint32_t group, unsigned column) {
    unsigned row =
        group % CRADLE_SFPU_WELFORD_GROUPS * VECTOR_ROWS + column / FACE_SIDE * 2 + column % 2;
    return row * FACE_SIDE + column % FACE_SIDE / 2 * 2;
}

/* (group) */
TILE_FUNCTION(WELFORD_SAVE) {
    for (unsigned column = 0; column < TILE_SIDE; column++) {
        unsigned position = lane_position(call->parameters[0], column);
        tile[0].values[position] = stored(call, call->registers->means[column]);
        tile[1].values[position] = stored(call, call->registers->squares[column]);
    }
}

/* (group) */
TILE_FUNCTION(WELFORD_RESTORE) {
    for (unsigned column = 0; column < TILE_SIDE; column++) {
        unsigned position = lane_position(call->parameters[0], column);
        call->registers->means[column] = real_of(tile[0].values[position]);
        call->registers->squares[column] = real_of(tile[1].values[position]);
    }
}

/* (group, the reciprocal of the count) */
TILE_FUNCTION(WELFORD_TO_FACE) {
    for (unsigned column = 0; column < TILE_SIDE; column++)
        call->registers->squares[column] *= real_of(call->parameters[1]);
    on_tiles_WELFORD_SAVE(call, tile, other);
}

/* (the reciprocal of the count). The three rows below the first become zero. */
TILE_FUNCTION(WELFORD_TO_ROW) {
    for (unsigned row = 0; row < VECTOR_ROWS; row++)
        for (unsigned column = 0; column < TILE_SIDE; column++) {
            float variance = call->registers->squares[column] * real_of(call->parameters[0]);
            unsigned position = tile_position(row, column);
            tile[0].values[position] = row ? 0 : stored(call, call->registers->means[column]);
            tile[1].values[position] = row ? 0 : stored(call, variance);
        }
}
