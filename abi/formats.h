/* Data formats, and the shape of a tile. */
#pragma once

/* Upstream's DataFormat values. A tensor takes these eight; a buffer may name any. */
enum data_format {
    FORMAT_FLOAT32 = 0,
    FORMAT_BFLOAT16 = 5,
    FORMAT_BFLOAT8_B = 6,
    FORMAT_BFLOAT4_B = 7,
    FORMAT_INT32 = 8,
    FORMAT_UINT16 = 9,
    FORMAT_UINT32 = 24,
    FORMAT_UINT8 = 30,
};

enum { TILE_SIDE = 32, FACE_SIDE = 16 };

struct tile {
    unsigned height;
    unsigned width;
};
