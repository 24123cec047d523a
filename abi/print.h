/*
 * What a kernel prints. It sends typed items, one in each CRADLE_NOTE_PRINT, and the host makes
 * text of them, so that no formatting code ends up in an image.
 *
 * An item that has a body is followed by a second note, which holds just the body's bytes. What
 * the coprocessor writes is not there until a TRISC's queue has got that far. Then the second note
 * is an empty CRADLE_NOTE_BODY_QUEUED, and CRADLE_COMMAND_PRINT has the queue send the bytes later,
 * in a CRADLE_NOTE_BODY.
 */
#pragma once

#include <stdint.h>

enum cradle_print_type {
    /* Values. `detail` is the size of an integer in bytes. */
    CRADLE_PRINT_UNSIGNED,
    CRADLE_PRINT_SIGNED, /* extended to 64 bits */
    CRADLE_PRINT_BOOL,
    CRADLE_PRINT_CHAR,
    CRADLE_PRINT_POINTER,
    CRADLE_PRINT_FLOAT,
    CRADLE_PRINT_DOUBLE,
    CRADLE_PRINT_BLOCK_FLOAT, /* `detail` is the DataFormat; value: element << 8 | exponent */

    /* The stream's manipulators. */
    CRADLE_PRINT_END_LINE,
    CRADLE_PRINT_WIDTH,
    CRADLE_PRINT_PRECISION,
    CRADLE_PRINT_FIXED, /* whether floats are in fixed notation */
    CRADLE_PRINT_BASE,

    /* Items with a body. */
    CRADLE_PRINT_TEXT,
    CRADLE_PRINT_WORDS,
    CRADLE_PRINT_ARRAY,  /* `detail` is its elements' DataFormat */
    CRADLE_PRINT_TILE,   /* `detail` is the buffer's index, and `slice` is set */
    CRADLE_PRINT_DST,    /* `detail` is a DataFormat, unless the body's is to be used */
    CRADLE_PRINT_FORMAT, /* the next `value` items are its arguments */

    CRADLE_PRINT_TYPES,
    CRADLE_PRINT_FIRST_WITH_BODY = CRADLE_PRINT_TEXT,
};

/* The first word of CRADLE_COMMAND_PRINT, with the other two. */
enum cradle_print_source {
    CRADLE_PRINT_FROM_L1, /* (address, bytes) */
    /* (first row of 16 values, rows), within one tile. The body is a DataFormat, then the values.
     */
    CRADLE_PRINT_FROM_DST,
};

/* Rows and columns of a tile: from, up to, and the step. */
struct cradle_print_slice {
    uint8_t h0, h1, hs;
    uint8_t w0, w1, ws;
    uint8_t end_rows; /* each row ends its line */
    uint8_t untilize; /* rows and columns are logical, and not as the faces lie in memory */
};

struct cradle_print_item {
    uint32_t type;
    uint32_t detail;
    union {
        uint64_t value;
        struct cradle_print_slice slice;
    };
};
