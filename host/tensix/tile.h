/* A tile, as DST and the source registers hold it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "abi/formats.h"
#include "abi/tensix.h"

enum {
    FACE_VALUES = FACE_SIDE * FACE_SIDE,
    TILE_FACES = TILE_VALUES / FACE_VALUES,
};

/*
 * Four faces, the upper two first, each row by row. A value has float32's bits, or is an integer.
 * In 16-bit DST a float's lower half is zero.
 */
struct tensix_tile {
    _Alignas(64) uint32_t values[TILE_VALUES];
};

static inline unsigned tile_position(unsigned row, unsigned column) {
    return (row / FACE_SIDE * 2 + column / FACE_SIDE) * FACE_VALUES + row % FACE_SIDE * FACE_SIDE +
           column % FACE_SIDE;
}
