/* Data formats, the shape of a tile, and the size of one in L1. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Upstream's DataFormat values. */
enum data_format {
    /* A tensor takes these eight. */
    FORMAT_FLOAT32 = 0,
    FORMAT_BFLOAT16 = 5,
    FORMAT_BFLOAT8_B = 6,
    FORMAT_BFLOAT4_B = 7,
    FORMAT_INT32 = 8,
    FORMAT_UINT16 = 9,
    FORMAT_UINT32 = 24,
    FORMAT_UINT8 = 30,
    /* A buffer may also name these. */
    FORMAT_FLOAT16 = 1,
    FORMAT_BFP8 = 2,
    FORMAT_BFP4 = 3,
    FORMAT_TF32 = 4,
    FORMAT_LF8 = 10,
    FORMAT_BFP2 = 11,
    FORMAT_INT16 = 13,
    FORMAT_INT8 = 14,
    FORMAT_BFP2_B = 15,
    FORMAT_FP8_E4M3 = 26,
    FORMAT_RAW_UINT8 = 240,
    FORMAT_RAW_UINT16 = 241,
    FORMAT_RAW_UINT32 = 242,
};

enum { TILE_SIDE = 32, FACE_SIDE = 16, EXPONENT_SECTION_ALIGNMENT = 16 };
enum { NO_FORMAT = 255 }; /* of an index that no buffer has */

struct tile {
    unsigned height;
    unsigned width;
};

/* Whether the coprocessor has it. A tensor's height must also be a power of two. */
static inline bool tile_shape_exists(struct tile shape) {
    return ((shape.height >= 1 && shape.height <= FACE_SIDE) || shape.height == TILE_SIDE) &&
           (shape.width == FACE_SIDE || shape.width == TILE_SIDE);
}

/* Of one element, without a block's exponent. 0 for a number that names no format. */
static inline unsigned format_bits(enum data_format format) {
    switch (format) {
    case FORMAT_FLOAT32:
    case FORMAT_TF32:
    case FORMAT_INT32:
    case FORMAT_UINT32:
    case FORMAT_RAW_UINT32:
        return 32;
    case FORMAT_BFLOAT16:
    case FORMAT_FLOAT16:
    case FORMAT_INT16:
    case FORMAT_UINT16:
    case FORMAT_RAW_UINT16:
        return 16;
    case FORMAT_BFLOAT8_B:
    case FORMAT_BFP8:
    case FORMAT_LF8:
    case FORMAT_FP8_E4M3:
    case FORMAT_INT8:
    case FORMAT_UINT8:
    case FORMAT_RAW_UINT8:
        return 8;
    case FORMAT_BFLOAT4_B:
    case FORMAT_BFP4:
        return 4;
    case FORMAT_BFP2_B:
    case FORMAT_BFP2:
        return 2;
    }
    return 0;
}

/* Whether each row of a face shares an exponent. */
static inline bool format_is_block(enum data_format format) {
    return format == FORMAT_BFLOAT8_B || format == FORMAT_BFLOAT4_B || format == FORMAT_BFP2_B ||
           format == FORMAT_BFP8 || format == FORMAT_BFP4 || format == FORMAT_BFP2;
}

/* What a tile holds before its elements: one exponent for each face row, padded. */
static inline uint32_t format_exponent_bytes(enum data_format format, struct tile tile) {
    uint32_t rows = format_is_block(format) ? tile.height * tile.width / FACE_SIDE : 0;
    return (rows + EXPONENT_SECTION_ALIGNMENT - 1) / EXPONENT_SECTION_ALIGNMENT *
           EXPONENT_SECTION_ALIGNMENT;
}

static inline uint32_t format_tile_bytes(enum data_format format, struct tile tile) {
    return format_exponent_bytes(format, tile) + tile.height * tile.width * format_bits(format) / 8;
}
