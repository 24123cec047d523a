/*
 * Reductions, in the steps that upstream's LLK takes. The matrix unit can only fold the rows of a
 * face into one row of DST, so the other directions transpose on the way in or out, and lose bits
 * in the source registers as they do.
 */
#include <glib.h>
#include <string.h>

#include "host/tensix/maths/moves.h"

enum {
    FOLD_ROWS = 4,   /* a fold writes so many rows of DST, with its result in the first */
    SCRATCH_ROW = 4, /* where a scalar reduction gathers its faces */
    ROW_BYTES = FACE_SIDE * sizeof(uint32_t),
};

struct reduction {
    struct maths_mode mode;
    struct maths_reduce how;
    struct tensix_tile *dst;
    uint64_t written;
    const struct maths_source *data, *scaler;
};

static const uint32_t *face_of(const struct maths_source *source, unsigned face) {
    return source->tile.values + face % maths_faces(source->shape) * FACE_VALUES;
}

static uint32_t *dst_row(const struct reduction *r, unsigned row) {
    return r->dst->values + row * FACE_SIDE;
}

static void mark_written(struct reduction *r, unsigned first_row, unsigned rows) {
    r->written |= ((UINT64_C(1) << rows) - 1) << first_row;
}

/* Folds `rows` of a face into a row of DST, with the first row of that face of the scaler. */
static void fold(struct reduction *r, unsigned row, const uint32_t *values, unsigned rows,
                 unsigned face) {
    const struct maths_path *path = maths_path(r->mode);
    const uint32_t *scalers = face_of(r->scaler, face);
    if (r->how.is_max) {
        if (!(r->written >> row & 1))
            memset(dst_row(r, row), 0xFF, ROW_BYTES);
        path->max_rows(r->mode, dst_row(r, row), values, scalers, rows);
        memset(dst_row(r, row + 1), 0, (FOLD_ROWS - 1) * ROW_BYTES);
    } else {
        path->sum_rows(r->mode, dst_row(r, row), values, scalers, r->how.phases);
    }
    mark_written(r, row, FOLD_ROWS);
}

static void reduce_columns(struct reduction *r) {
    struct tile shape = r->data->shape;
    for (unsigned face = 0; face < maths_faces(shape); face++)
        fold(r, face % maths_faces_across(shape) * FACE_SIDE, face_of(r->data, face),
             face_height(shape), face);
}

/* Makes a face of zeros whose first column is `row`. */
static void stand_up(uint32_t *face, const uint32_t *row, uint32_t keep) {
    memset(face, 0, FACE_SIDE * ROW_BYTES);
    for (unsigned i = 0; i < FACE_SIDE; i++)
        face[i * FACE_SIDE] = row[i] & keep;
}

/* The results go to the first column by way of SrcB. They stay in the row too, for the next tile.
 */
static void turn_results(struct reduction *r, unsigned first_row) {
    uint32_t results[FACE_SIDE], *face = dst_row(r, first_row);
    memcpy(results, face, ROW_BYTES);
    if (!r->how.enforce_fp32_accumulation) {
        enum data_format src_b = r->scaler->format;
        uint32_t keep = kept_from_dst(r->mode, r->data->format, src_b, src_b);
        for (unsigned i = 0; i < FACE_SIDE; i++)
            results[i] &= keep;
        add_zero(r->mode, results, results, FACE_SIDE);
    }
    stand_up(face, results, UINT32_MAX);
    memcpy(face, results, ROW_BYTES);
    mark_written(r, first_row, FACE_SIDE);
}

static void reduce_rows(struct reduction *r) {
    unsigned across = maths_faces_across(r->data->shape);
    for (unsigned first = 0; first < maths_faces(r->data->shape); first += across) {
        for (unsigned face = first; face < first + across; face++) {
            uint32_t columns[FACE_VALUES];
            transpose_face(columns, face_of(r->data, face));
            fold(r, first * FACE_SIDE, columns, FACE_SIDE, face);
        }
        turn_results(r, first * FACE_SIDE);
    }
}

/* The row of partial results goes through SrcB to SrcA, and so meets the scaler a second time. */
static void reduce_all(struct reduction *r) {
    unsigned faces = maths_faces(r->data->shape);
    for (unsigned face = 0; face < faces; face++)
        fold(r, SCRATCH_ROW, face_of(r->data, face), face_height(r->data->shape), face);
    uint32_t column[FACE_VALUES];
    enum data_format src_a = r->data->format;
    stand_up(column, dst_row(r, SCRATCH_ROW),
             kept_from_dst(r->mode, src_a, r->scaler->format, src_a));
    memset(dst_row(r, SCRATCH_ROW), 0, ROW_BYTES);
    r->written &= ~(UINT64_C(1) << SCRATCH_ROW);
    fold(r, 0, column, FACE_SIDE, faces - 1);
}

void maths_reduce(struct maths_mode mode, struct tensix_tile *dst, uint64_t *written,
                  const struct maths_source *data, const struct maths_source *scaler,
                  struct maths_reduce how) {
    how.phases = MIN(how.phases, MAX_PHASES);
    how.enforce_fp32_accumulation &= mode.dst_32_bit;
    struct reduction reduction = {mode, how, dst, *written, data, scaler};
    if (how.along == MATHS_REDUCE_ROW)
        reduce_rows(&reduction);
    else if (how.along == MATHS_REDUCE_COLUMN)
        reduce_columns(&reduction);
    else if (how.along == MATHS_REDUCE_SCALAR)
        reduce_all(&reduction);
    *written = reduction.written;
}
