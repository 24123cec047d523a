/*
 * The inner loops, which are compiled once for each instruction set (path_body.h). Private to this
 * folder. They work on whole rows of faces, so every `count` of values is a multiple of 16.
 */
#pragma once

#include "host/tensix/maths/maths.h"

/* Masks and fields of a float's word. */
enum {
    SIGN = INT32_MIN,
    MAGNITUDE = INT32_MAX,
    EXPONENT = 0x7F800000, /* also infinity */
    FRACTION_BITS = 23,
    EXPONENT_BIAS = 127,
    TF32_FRACTION_BITS = 10,
    BFLOAT16_FRACTION_BITS = 7,
    KEEP_TF32 = -(1 << (FRACTION_BITS - TF32_FRACTION_BITS)),
    KEEP_BFLOAT16 = -(1 << (FRACTION_BITS - BFLOAT16_FRACTION_BITS)),
};

/* A bit of a fidelity phase's number picks the low part of that operand. */
enum { PHASE_LOW_A = 1, PHASE_LOW_B = 2, MAX_PHASES = 4 };

/* The upper bits that a register keeps of a float. */
static inline uint32_t kept_bits(bool is_tf32) {
    return is_tf32 ? KEEP_TF32 : KEEP_BFLOAT16;
}

static inline unsigned face_height(struct tile shape) {
    return shape.height < FACE_SIDE ? shape.height : FACE_SIDE;
}

/* The pairs of faces whose products make one face of a matmul's result. */
struct face_product {
    unsigned rows;
    unsigned depth;             /* how many pairs */
    unsigned left[2], right[2]; /* where each starts in its source */
};

static inline struct face_product face_product(struct tile left, struct tile right, unsigned face) {
    unsigned row = face / maths_faces_across(right) * FACE_SIDE;
    unsigned column = face % maths_faces_across(right) * FACE_SIDE;
    return (struct face_product){
        .rows = face_height(left),
        .depth = left.width > FACE_SIDE && right.height > FACE_SIDE ? 2 : 1,
        .left = {maths_position(left, row, 0), maths_position(left, row, FACE_SIDE)},
        .right = {maths_position(right, 0, column), maths_position(right, FACE_SIDE, column)},
    };
}

struct maths_path {
    /* `exponents` has a byte for each 16 values of a block format. Only `keep` of a word stays. */
    void (*unpack)(uint32_t *values, const uint8_t *elements, const uint8_t *exponents,
                   unsigned count, enum data_format format, uint32_t keep);
    /* All of `how` but its mask and its layout's shape and stride. */
    void (*pack)(struct maths_mode mode, uint8_t *elements, uint8_t *exponents,
                 const uint32_t *values, unsigned count, const struct maths_pack *how);

    /* The rest take floats. This flushes denormals. */
    void (*move)(struct maths_mode mode, uint32_t *dst, const uint32_t *source, unsigned count);
    /* All of `how` but its broadcast. */
    void (*eltwise)(struct maths_mode mode, uint32_t *dst, const uint32_t *a, const uint32_t *b,
                    unsigned count, struct maths_eltwise how);
    void (*matmul)(struct maths_mode mode, uint32_t *dst, const struct maths_source *left,
                   const struct maths_source *right, unsigned phases);
    /* Each folds the rows of a face, scaled by one value each, into one row of DST. */
    void (*sum_rows)(struct maths_mode mode, uint32_t *dst, const uint32_t *face,
                     const uint32_t *scalers, unsigned phases);
    void (*max_rows)(struct maths_mode mode, uint32_t *dst, const uint32_t *face,
                     const uint32_t *scalers, unsigned rows);
};

extern const struct maths_path maths_portable, maths_avx2, maths_avx512;

static inline const struct maths_path *maths_path(struct maths_mode mode) {
#ifdef __x86_64__
    if (mode.instructions == MATHS_FASTEST && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return &maths_avx512;
    if (mode.instructions != MATHS_PORTABLE && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("fma"))
        return &maths_avx2;
#else
    (void)mode;
#endif
    return &maths_portable;
}
