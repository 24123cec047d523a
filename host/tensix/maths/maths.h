/*
 * The arithmetic of the unpacker, the matrix unit and the packer, a tile at a time, with ttsim's
 * bits (docs/numerics.md). Nothing here keeps state, and any thread may call it.
 *
 * A shape is 1 to 16 or 32 high, and 16 or 32 wide: callers check with tile_shape_exists(). In a
 * register its faces lie one after another, 16 rows apart however few rows they have. So the lower
 * half of a 32 x 16 tile is face 1. An operation writes the whole of its shape's faces, no others.
 *
 * An unmodelled format, or operands that do not go together, give meaningless values, but no call
 * reaches outside its tiles or its layout's span.
 */
#pragma once

#include "abi/tile.h"

/* All give the same bits. */
enum maths_instructions { MATHS_FASTEST, MATHS_AT_MOST_AVX2, MATHS_PORTABLE };

struct maths_mode {
    bool is_wormhole;
    bool dst_32_bit;
    bool bfp8_pack_precise;
    enum maths_instructions instructions; /* for tests to choose */
};

/* Formats and shapes */

/* How a register's word holds a value of a format. */
enum maths_kind {
    MATHS_UNMODELLED,
    MATHS_FLOAT,  /* float32, tf32, bfloat16, bfp8_b, bfp4_b: float32's bits */
    MATHS_INT8,   /* int8, uint8: the sign in bit 31, and a magnitude. So are results in DST */
    MATHS_UINT16, /* in the lower half. It can only be moved */
    MATHS_INT32,  /* int32, uint32: L1's bits. It can only be moved */
};

enum maths_kind maths_kind(enum data_format format);

static inline bool maths_is_modelled(enum data_format format) {
    return maths_kind(format) != MATHS_UNMODELLED;
}

static inline unsigned maths_faces_across(struct tile shape) {
    return shape.width > FACE_SIDE ? 2 : 1;
}

static inline unsigned maths_faces_down(struct tile shape) {
    return shape.height > FACE_SIDE ? 2 : 1;
}

static inline unsigned maths_faces(struct tile shape) {
    return maths_faces_across(shape) * maths_faces_down(shape);
}

/* Where a register holds that element of a tile of that shape. */
static inline unsigned maths_position(struct tile shape, unsigned row, unsigned column) {
    unsigned face = row / FACE_SIDE * maths_faces_across(shape) + column / FACE_SIDE;
    return face * FACE_VALUES + row % FACE_SIDE * FACE_SIDE + column % FACE_SIDE;
}

/* The rows of DST that an operation on that shape writes: bit 16 * face + row. */
static inline uint64_t maths_rows(struct tile shape) {
    return UINT64_MAX >> (TILE_FACES - maths_faces(shape)) * FACE_SIDE;
}

/* How one tile lies in L1, at any alignment. */
struct maths_layout {
    enum data_format format;
    struct tile shape;
    /* 0 for faces. Else it is row-major, with rows this many bytes apart. Block formats ignore it.
     */
    uint32_t stride;
    /* With a stride: L1 has only so many values of each row. 0 for all. */
    unsigned narrow_width;
};

/* The bytes that an unpack reads or a pack writes: `rows` runs of `bytes`, `stride` apart. */
struct maths_span {
    uint32_t bytes;
    uint32_t stride;
    uint32_t rows;
};

struct maths_span maths_span(struct maths_layout layout);

/* The unpacker */

/* SrcA or SrcB. What its faces hold beyond its shape is zero. */
struct maths_source {
    struct tensix_tile tile;
    enum data_format format; /* from maths_register_format() */
    struct tile shape;
};

/*
 * What the unpacker makes of a buffer's format. float32 becomes tf32 with 32-bit DST and bfloat16
 * without, unless it goes `to_dst` (UnpackToDestFp32). Block formats become bfloat16.
 */
enum data_format maths_register_format(struct maths_mode mode, enum data_format format,
                                       bool to_dst);

/* To unpack straight to DST, pass `to_dst` and then call maths_copy(), which changes no bit. */
void maths_unpack(struct maths_mode mode, struct maths_source *source, const uint8_t *l1,
                  struct maths_layout layout, bool to_dst);

/*
 * In place, in a source or in DST. `of_faces` swaps faces 1 and 2 if the shape has four. Both
 * together transpose the tile; returns the shape that it then has, and else `shape`.
 */
struct tile maths_transpose(struct tensix_tile *tile, struct tile shape, bool of_faces,
                            bool within_faces);

/* The matrix unit. `phases` is 1 for LoFi, and n for HiFi n. */

/* Which part of a source stands for all of it: its first row, column or value. */
enum maths_broadcast {
    MATHS_BROADCAST_NONE,
    MATHS_BROADCAST_COLUMN,
    MATHS_BROADCAST_ROW,
    MATHS_BROADCAST_SCALAR,
};

/* Takes every kind. */
void maths_copy(struct maths_mode mode, struct tensix_tile *dst, const struct maths_source *source,
                enum maths_broadcast broadcast);

/*
 * DST reuse: cuts floats from DST into a source, and zeroes their faces in DST. `format` is the
 * register format that is set for that source, and `src_a_format` that of SrcA, on which Wormhole's
 * cut depends for either source.
 */
void maths_reuse_dst(struct maths_mode mode, struct maths_source *source, struct tensix_tile *dst,
                     struct tile shape, enum data_format format, enum data_format src_a_format);

/* Whether eltwise and matmul take these register formats: two cut floats, or two 8-bit integers. */
bool maths_can_combine(enum data_format a, enum data_format b);

enum maths_operator { MATHS_ADD, MATHS_SUBTRACT, MATHS_MULTIPLY };

struct maths_eltwise {
    enum maths_operator operation;
    enum maths_broadcast broadcast; /* of `b` */
    unsigned phases;                /* of a product */
    bool accumulates;               /* a sum or difference is added to DST; a product always is */
};

/* `a` is SrcA, and gives the shape. */
void maths_eltwise(struct maths_mode mode, struct tensix_tile *dst, const struct maths_source *a,
                   const struct maths_source *b, struct maths_eltwise how);

/* Adds left (SrcB) times right (SrcA) to DST, as a tile of left's height and right's width. */
void maths_matmul(struct maths_mode mode, struct tensix_tile *dst, const struct maths_source *left,
                  const struct maths_source *right, unsigned phases);

/* As upstream's ReduceDim: reducing rows leaves a column. */
enum maths_reduction {
    MATHS_REDUCE_NONE,
    MATHS_REDUCE_ROW,
    MATHS_REDUCE_COLUMN,
    MATHS_REDUCE_SCALAR,
};

struct maths_reduce {
    enum maths_reduction along;
    bool is_max; /* else a sum, which an average also is */
    unsigned phases;
    bool enforce_fp32_accumulation;
};

/*
 * Folds floats into what DST holds. `data` is as it was unpacked: do not transpose it.
 *
 * `written` has a bit, as in maths_rows(), for each row of this DST tile that was written since it
 * was cleared. The others must hold zeros, and a max takes them for the lowest value. This call
 * updates it; after any other write to DST, the caller does.
 */
void maths_reduce(struct maths_mode mode, struct tensix_tile *dst, uint64_t *written,
                  const struct maths_source *data, const struct maths_source *scaler,
                  struct maths_reduce how);

/* The packer */

/* Upstream's ReluType values. Each but the first makes negative values zero. */
enum maths_relu {
    MATHS_RELU_NONE,
    MATHS_RELU_ZERO,
    MATHS_RELU_MIN_THRESHOLD, /* floats up to the threshold become zero too */
    MATHS_RELU_MAX_THRESHOLD, /* floats above the threshold become the threshold */
};

struct maths_pack {
    struct maths_layout layout;
    enum maths_relu relu;
    uint16_t relu_threshold;   /* a bfloat16 that is not negative */
    enum maths_reduction mask; /* +0 replaces what is no part of such a result */
    bool accumulates;          /* adds to what L1 holds, if maths_can_accumulate() */
};

static inline bool maths_can_accumulate(enum data_format format) {
    return format == FORMAT_FLOAT32 || format == FORMAT_BFLOAT16;
}

/*
 * Takes DST's words to be of the format's kind: the packer makes no integer of a float. From 32-bit
 * DST it takes a uint16 from the word's *upper* half, though a copy puts it in the lower.
 */
void maths_pack(struct maths_mode mode, uint8_t *l1, const struct tensix_tile *dst,
                const struct maths_pack *how);
