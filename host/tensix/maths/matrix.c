/* The matrix unit's operations on whole tiles, but for reductions. */
#include <glib.h>
#include <string.h>

#include "host/tensix/maths/integer.h"
#include "host/tensix/maths/moves.h"

static unsigned values_in(struct tile shape) {
    return maths_faces(shape) * FACE_VALUES;
}

static bool is_cut_float(enum data_format format) {
    return maths_kind(format) == MATHS_FLOAT && format != FORMAT_FLOAT32;
}

static bool is_int8(enum data_format format) {
    return maths_kind(format) == MATHS_INT8;
}

bool maths_can_combine(enum data_format a, enum data_format b) {
    return (is_cut_float(a) && is_cut_float(b)) || (is_int8(a) && is_int8(b));
}

struct tile maths_transpose(struct tensix_tile *tile, struct tile shape, bool of_faces,
                            bool within_faces) {
    static const unsigned swapped[TILE_FACES] = {0, 2, 1, 3};
    bool swaps = of_faces && maths_faces(shape) == TILE_FACES;
    struct tensix_tile old = *tile;
    for (unsigned face = 0; face < maths_faces(shape); face++) {
        const uint32_t *from = old.values + (swaps ? swapped[face] : face) * FACE_VALUES;
        if (within_faces)
            transpose_face(tile->values + face * FACE_VALUES, from);
        else
            memcpy(tile->values + face * FACE_VALUES, from, FACE_VALUES * sizeof *from);
    }
    if (of_faces && within_faces)
        return (struct tile){shape.width, maths_faces_down(shape) * FACE_SIDE};
    return shape;
}

static void broadcast_face(uint32_t *restrict to, const uint32_t *restrict from,
                           enum maths_broadcast broadcast) {
    for (unsigned row = 0; row < FACE_VALUES; row += FACE_SIDE) {
        uint32_t first = from[broadcast == MATHS_BROADCAST_COLUMN ? row : 0];
        if (broadcast == MATHS_BROADCAST_ROW)
            memcpy(to + row, from, FACE_SIDE * sizeof *to);
        else
            for (unsigned column = 0; column < FACE_SIDE; column++)
                to[row + column] = first;
    }
}

/* The source's values, as an operand of that shape: in `scratch`, if they must be rearranged. */
static const uint32_t *operand(struct tensix_tile *scratch, const struct maths_source *source,
                               struct tile shape, enum maths_broadcast broadcast) {
    if (broadcast == MATHS_BROADCAST_NONE)
        return source->tile.values;
    unsigned across = maths_faces_across(shape);
    for (unsigned face = 0; face < maths_faces(shape); face++) {
        unsigned row = broadcast == MATHS_BROADCAST_COLUMN ? face / across * FACE_SIDE : 0;
        unsigned column = broadcast == MATHS_BROADCAST_ROW ? face % across * FACE_SIDE : 0;
        broadcast_face(scratch->values + face * FACE_VALUES,
                       source->tile.values + maths_position(source->shape, row, column), broadcast);
    }
    return scratch->values;
}

void maths_copy(struct maths_mode mode, struct tensix_tile *dst, const struct maths_source *source,
                enum maths_broadcast broadcast) {
    struct tensix_tile scratch;
    const uint32_t *values = operand(&scratch, source, source->shape, broadcast);
    unsigned count = values_in(source->shape);
    /* Upstream copies with an addition of zero where a move cannot do it, or is slower. */
    bool adds_zero = broadcast == MATHS_BROADCAST_COLUMN ||
                     (broadcast == MATHS_BROADCAST_NONE && mode.dst_32_bit);
    if (is_int8(source->format))
        integer_eltwise(dst->values, values, zeros.values, count, (struct maths_eltwise){0});
    else if (!is_cut_float(source->format))
        memcpy(dst->values, values, count * sizeof *values);
    else if (adds_zero)
        add_zero(mode, dst->values, values, count);
    else
        maths_path(mode)->move(mode, dst->values, values, count);
}

void maths_reuse_dst(struct maths_mode mode, struct maths_source *source, struct tensix_tile *dst,
                     struct tile shape, enum data_format format, enum data_format src_a_format) {
    uint32_t keep = kept_from_dst(mode, src_a_format, format, format);
    source->format = format;
    source->shape = shape;
    for (unsigned i = 0; i < TILE_VALUES; i++)
        source->tile.values[i] = dst->values[i] & keep;
    memset(dst->values, 0, values_in(shape) * sizeof *dst->values);
    for (unsigned face = 0, rows = face_height(shape); face < maths_faces(shape); face++)
        memset(source->tile.values + face * FACE_VALUES + rows * FACE_SIDE, 0,
               (FACE_SIDE - rows) * FACE_SIDE * sizeof *dst->values);
}

void maths_eltwise(struct maths_mode mode, struct tensix_tile *dst, const struct maths_source *a,
                   const struct maths_source *b, struct maths_eltwise how) {
    struct tensix_tile scratch;
    const uint32_t *second = operand(&scratch, b, a->shape, how.broadcast);
    how.phases = MIN(how.phases, MAX_PHASES);
    if (is_int8(a->format))
        integer_eltwise(dst->values, a->tile.values, second, values_in(a->shape), how);
    else
        maths_path(mode)->eltwise(mode, dst->values, a->tile.values, second, values_in(a->shape),
                                  how);
}

void maths_matmul(struct maths_mode mode, struct tensix_tile *dst, const struct maths_source *left,
                  const struct maths_source *right, unsigned phases) {
    phases = MIN(phases, MAX_PHASES);
    if (is_int8(right->format))
        integer_matmul(dst->values, left, right, phases);
    else
        maths_path(mode)->matmul(mode, dst->values, left, right, phases);
}
