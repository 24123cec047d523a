/* Tiles of chosen and random values, for tests of host/tensix/maths. */
#pragma once

#include <glib.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "host/tensix/maths/maths.h"

#define WHOLE_TILE ((struct tile){TILE_SIDE, TILE_SIDE})
#define DST_16 ((struct maths_mode){.dst_32_bit = false})
#define DST_32 ((struct maths_mode){.dst_32_bit = true})
#define SIGN_BIT 0x80000000U

enum { SHAPES = 12 };

static inline struct tile nth_shape(unsigned n) {
    return (struct tile){1U << n % SHAPES / 2, n % 2 ? TILE_SIDE : FACE_SIDE};
}

static inline uint32_t word_of(float value) {
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

static inline double real_of(uint32_t word) {
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

static inline uint32_t word_at(const struct tensix_tile *tile, struct tile shape, unsigned row,
                               unsigned column) {
    return tile->values[maths_position(shape, row, column)];
}

static inline double source_at(const struct maths_source *source, unsigned row, unsigned column) {
    return real_of(word_at(&source->tile, source->shape, row, column));
}

static inline uint32_t bits_kept_by(enum data_format format) {
    return format == FORMAT_BFLOAT16 ? 0xFFFF0000 : format == FORMAT_TF32 ? 0xFFFFE000 : UINT32_MAX;
}

/* Of either sign, with a magnitude from 2^low to below 2^high. */
static inline uint32_t random_word(GRand *random, int low, int high) {
    uint32_t exponent = 127 + g_rand_int_range(random, low, high);
    return (g_rand_int(random) & 0x807FFFFF) | exponent << 23;
}

static inline struct maths_source uniform_source(enum data_format format, uint32_t word) {
    struct maths_source source = {.format = format, .shape = WHOLE_TILE};
    for (unsigned i = 0; i < TILE_VALUES; i++)
        source.tile.values[i] = word;
    return source;
}

/* Magnitudes from 1/8 to 4. */
static inline struct maths_source random_source(GRand *random, enum data_format format,
                                                struct tile shape) {
    struct maths_source source = {.format = format, .shape = shape};
    for (unsigned row = 0; row < shape.height; row++)
        for (unsigned column = 0; column < shape.width; column++)
            source.tile.values[maths_position(shape, row, column)] =
                random_word(random, -3, 2) & bits_kept_by(format);
    return source;
}

#define assert_near(got, wanted, bound)                                                            \
    do {                                                                                           \
        if (!(fabs((got) - (wanted)) <= (bound)))                                                  \
            fail_msg("%a is not within %a of %a", (double)(got), (double)(bound),                  \
                     (double)(wanted));                                                            \
    } while (0)
