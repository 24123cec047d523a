/* Moves between registers that several operations make. Private to this folder. */
#pragma once

#include "host/tensix/maths/path.h"

static const struct tensix_tile zeros;

static inline void transpose_face(uint32_t *restrict to, const uint32_t *restrict from) {
    for (unsigned row = 0; row < FACE_SIDE; row++)
#pragma GCC unroll 16
        for (unsigned column = 0; column < FACE_SIDE; column++)
            to[row * FACE_SIDE + column] = from[column * FACE_SIDE + row];
}

/* Unlike a move, this makes infinity of a NaN. */
static inline void add_zero(struct maths_mode mode, uint32_t *dst, const uint32_t *values,
                            unsigned count) {
    maths_path(mode)->eltwise(mode, dst, values, zeros.values, count,
                              (struct maths_eltwise){.operation = MATHS_ADD});
}

/*
 * The bits that are left of a float which moves from DST to a source of format `target`, and is
 * then used as `operand`. Wormhole's move goes by SrcA's format, whichever its target is.
 */
static inline uint32_t kept_from_dst(struct maths_mode mode, enum data_format src_a,
                                     enum data_format target, enum data_format operand) {
    return kept_bits((mode.is_wormhole ? src_a : target) == FORMAT_TF32 && operand == FORMAT_TF32);
}
