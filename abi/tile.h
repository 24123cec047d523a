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

/* For showing a value that came from that format: it is a float32, an int32 or a uint32. */
static inline enum data_format tile_shown_format(enum data_format format) {
    if (format == FORMAT_INT32 || format == FORMAT_INT8 || format == FORMAT_UINT8)
        return FORMAT_INT32;
    return format == FORMAT_UINT32 || format == FORMAT_UINT16 ? FORMAT_UINT32 : FORMAT_FLOAT32;
}

/* And these are its bits. What comes of 8-bit integers has a sign and a magnitude. */
static inline uint32_t tile_shown_value(enum data_format format, uint32_t value) {
    bool is_negative = (format == FORMAT_INT8 || format == FORMAT_UINT8) && value >> 31;
    return is_negative ? -(value & INT32_MAX) : value;
}
