/*
 * How a function of abi/sfpu.h is defined: by one of the three macros at the end.
 *
 * Floats are worked out in double precision and rounded once, so that a difference in the last
 * place between two C libraries hardly ever shows. The card's polynomials are not imitated.
 */
#pragma once

#include <glib.h>
#include <math.h>
#include <string.h>

#include "abi/sfpu.h"
#include "abi/tile.h"
#include "host/tensix/maths/lane.h"

/* What the SFPU's registers carry from one command to another. */
struct sfpu_registers {
    uint32_t held[CRADLE_SFPU_COUNT]; /* the first parameter of each function's last init */
    float running_sums[TILE_SIDE];    /* cumsum's, by column */
    float means[TILE_SIDE];           /* Welford's, by column */
    float squares[TILE_SIDE];         /* likewise: the sums of squared deviations */
    float reciprocals[TILE_SIDE];     /* likewise, by row: of the count of samples so far */
    float averages[TILE_SIDE];        /* the moving ones, by column */
    float weights[2];                 /* likewise: of the average, and of a new value */
    uint64_t generator;               /* of random numbers */
};

/* A command, decoded. */
struct sfpu_call {
    uint32_t parameters[CRADLE_COMMAND_WORDS];
    uint32_t held; /* by its init */
    bool approximate;
    bool variant;
    bool dst_32_bit;
    bool is_wormhole;
    struct sfpu_registers *registers;
};

/* How a result reaches 16-bit DST. */
enum sfpu_store {
    AS_BITS,          /* untouched, in either DST: an integer, or a value that is only moved */
    CUT,              /* towards zero, as the store itself does */
    ROUNDED,          /* half away from zero; a NaN becomes infinity */
    ROUNDED_IF_EXACT, /* CUT in the approximate mode, and else ROUNDED */
    TO_EVEN,
};

typedef void face_function(const struct sfpu_call *call, const uint32_t *first,
                           const uint32_t *second, const uint32_t *third, uint32_t *restrict out);

/* `tile` is at the command's last index, and `other` at its first. */
typedef void tile_function(const struct sfpu_call *call, struct tensix_tile *tile,
                           const struct tensix_tile *other);

/* It works either value by value, or on whole tiles, which it stores itself. */
struct sfpu_function {
    face_function *on_face;
    enum sfpu_store store;
    tile_function *on_tiles;
};

#define DECLARE_FUNCTION(name, call, shape) extern const struct sfpu_function FUNCTION_##name;
CRADLE_SFPU_FUNCTIONS(DECLARE_FUNCTION)

static inline uint32_t word_of(float value) {
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

/* Denormals count as zero. */
static inline float real_of(uint32_t word) {
    float value;
    word = flushed(word);
    memcpy(&value, &word, sizeof value);
    return value;
}

/* Hosts differ in the NaNs that they make, so all become one. */
static inline uint32_t stored_32(uint32_t word) {
    return (int32_t)(word & ~SIGN_BIT) > (int32_t)EXPONENT_MASK ? 0x7FC00000 : flushed(word);
}

static inline uint32_t cut_to_16(uint32_t word) {
    return word & 0xFFFF0000;
}

static inline uint32_t rounded_to_16(uint32_t word) {
    return (word & EXPONENT_MASK) == EXPONENT_MASK ? word & (SIGN_BIT | EXPONENT_MASK)
                                                   : cut_to_16(word + 0x8000);
}

static inline uint32_t even_in_16(uint32_t word) {
    return cut_to_16(word + 0x7FFF + (word >> 16 & 1));
}

/* A float as a plain store leaves it in DST. */
static inline uint32_t stored(const struct sfpu_call *call, double value) {
    uint32_t word = stored_32(word_of((float)value));
    return call->dst_32_bit ? word : cut_to_16(word);
}

static inline uint32_t greater_word(uint32_t a, uint32_t b) {
    return rank_of(a) > rank_of(b) ? a : b;
}

static inline uint32_t lesser_word(uint32_t a, uint32_t b) {
    return rank_of(a) < rank_of(b) ? a : b;
}

/* For a function that undoes the change of form with which Wormhole loads an sfpi vInt. */
static inline uint32_t through_vint(const struct sfpu_call *call, uint32_t word) {
    return call->is_wormhole && word == SIGN_BIT ? 0 : word;
}

/*
 * In `result`, a, b and c are the inputs' words, and m and n the first parameters'. x, y and z are
 * the same inputs as numbers, and p, q and r the parameters.
 */
#define WORD_FUNCTION(name, how, result)                                                           \
    static void on_face_##name(const struct sfpu_call *shared, const uint32_t *first,              \
                               const uint32_t *second, const uint32_t *third,                      \
                               uint32_t *restrict out) {                                           \
        const struct sfpu_call own = *shared, *call = &own;                                        \
        G_GNUC_UNUSED const uint32_t m = call->parameters[0], n = call->parameters[1];             \
        G_GNUC_UNUSED const double p = real_of(m), q = real_of(n),                                 \
                                   r = real_of(call->parameters[2]);                               \
        for (unsigned i = 0; i < FACE_VALUES; i++) {                                               \
            G_GNUC_UNUSED const uint32_t a = first[i], b = second[i], c = third[i];                \
            G_GNUC_UNUSED const double x = real_of(a), y = real_of(b), z = real_of(c);             \
            out[i] = (uint32_t)(result);                                                           \
        }                                                                                          \
    }                                                                                              \
    const struct sfpu_function FUNCTION_##name = {.on_face = on_face_##name, .store = (how)}

#define REAL_FUNCTION(name, how, result) WORD_FUNCTION(name, how, word_of((float)(result)))

/* Its body follows. */
#define TILE_FUNCTION(name)                                                                        \
    static tile_function on_tiles_##name;                                                          \
    const struct sfpu_function FUNCTION_##name = {.on_tiles = on_tiles_##name};                    \
    static void on_tiles_##name(G_GNUC_UNUSED const struct sfpu_call *call,                        \
                                G_GNUC_UNUSED struct tensix_tile *tile,                            \
                                G_GNUC_UNUSED const struct tensix_tile *other)
