/* The unpacker and the packer: which formats they take, and where each face's elements lie in L1.
 */
#include <string.h>

#include "host/tensix/maths/path.h"

enum maths_kind maths_kind(enum data_format format) {
    switch (format) {
    case FORMAT_FLOAT32:
    case FORMAT_TF32:
    case FORMAT_BFLOAT16:
    case FORMAT_BFLOAT8_B:
    case FORMAT_BFLOAT4_B:
        return MATHS_FLOAT;
    case FORMAT_INT8:
    case FORMAT_UINT8:
        return MATHS_INT8;
    case FORMAT_UINT16:
        return MATHS_UINT16;
    case FORMAT_INT32:
    case FORMAT_UINT32:
        return MATHS_INT32;
    default:
        return MATHS_UNMODELLED;
    }
}

enum data_format maths_register_format(struct maths_mode mode, enum data_format format,
                                       bool to_dst) {
    if (format == FORMAT_FLOAT32 && !to_dst)
        return mode.dst_32_bit ? FORMAT_TF32 : FORMAT_BFLOAT16;
    return format == FORMAT_BFLOAT8_B || format == FORMAT_BFLOAT4_B ? FORMAT_BFLOAT16 : format;
}

static bool is_row_major(struct maths_layout layout) {
    return layout.stride != 0 && !format_is_block(layout.format);
}

static unsigned bytes_of(enum data_format format, unsigned values) {
    return values * format_bits(format) / 8;
}

struct maths_span maths_span(struct maths_layout layout) {
    if (!is_row_major(layout))
        return (struct maths_span){format_tile_bytes(layout.format, layout.shape), 0, 1};
    bool is_narrow = layout.narrow_width != 0 && layout.narrow_width < layout.shape.width;
    unsigned width = is_narrow ? layout.narrow_width : layout.shape.width;
    return (struct maths_span){bytes_of(layout.format, width), layout.stride, layout.shape.height};
}

/* A row-major tile's elements, rearranged as faces. */
struct staging {
    _Alignas(64) uint8_t bytes[sizeof(struct tensix_tile)];
};

/* Where the staging has the part of a row that starts at that column. */
static size_t staged_offset(struct tile shape, unsigned row, unsigned column, unsigned run_bytes) {
    unsigned face = maths_position(shape, row, column) / FACE_VALUES;
    return (face * face_height(shape) + row % FACE_SIDE) * run_bytes;
}

static void gather_rows(struct staging *staging, const uint8_t *l1, struct maths_layout layout) {
    struct maths_span span = maths_span(layout);
    unsigned run = bytes_of(layout.format, FACE_SIDE);
    unsigned left = span.bytes < run ? span.bytes : run, right = span.bytes - left;
    memset(staging->bytes, 0, format_tile_bytes(layout.format, layout.shape));
    for (unsigned row = 0; row < span.rows; row++) {
        const uint8_t *from = l1 + (size_t)row * span.stride;
        memcpy(staging->bytes + staged_offset(layout.shape, row, 0, run), from, left);
        memcpy(staging->bytes + staged_offset(layout.shape, row, FACE_SIDE, run), from + left,
               right);
    }
}

static void scatter_rows(uint8_t *l1, const struct staging *staging, struct maths_layout layout) {
    struct maths_span span = maths_span(layout);
    unsigned run = bytes_of(layout.format, FACE_SIDE);
    unsigned left = span.bytes < run ? span.bytes : run, right = span.bytes - left;
    for (unsigned row = 0; row < span.rows; row++) {
        uint8_t *to = l1 + (size_t)row * span.stride;
        memcpy(to, staging->bytes + staged_offset(layout.shape, row, 0, run), left);
        memcpy(to + left, staging->bytes + staged_offset(layout.shape, row, FACE_SIDE, run), right);
    }
}

static void unpack_faces(struct maths_mode mode, struct maths_source *source, const uint8_t *tile,
                         enum data_format format) {
    bool is_cut = source->format == FORMAT_TF32 || source->format == FORMAT_BFLOAT16;
    uint32_t keep = is_cut ? kept_bits(source->format == FORMAT_TF32) : UINT32_MAX;
    unsigned rows = face_height(source->shape), count = rows * FACE_SIDE;
    const uint8_t *elements = tile + format_exponent_bytes(format, source->shape);
    const struct maths_path *path = maths_path(mode);
    for (unsigned face = 0; face < maths_faces(source->shape); face++) {
        uint32_t *values = source->tile.values + face * FACE_VALUES;
        path->unpack(values, elements + bytes_of(format, face * count), tile + face * rows, count,
                     format, keep);
        if (count < FACE_VALUES)
            memset(values + count, 0, (FACE_VALUES - count) * sizeof *values);
    }
}

void maths_unpack(struct maths_mode mode, struct maths_source *source, const uint8_t *l1,
                  struct maths_layout layout, bool to_dst) {
    struct staging staging;
    source->format = maths_register_format(mode, layout.format, to_dst);
    source->shape = layout.shape;
    if (!maths_is_modelled(layout.format)) {
        memset(&source->tile, 0, sizeof source->tile);
    } else if (is_row_major(layout)) {
        gather_rows(&staging, l1, layout);
        unpack_faces(mode, source, staging.bytes, layout.format);
    } else {
        unpack_faces(mode, source, l1, layout.format);
    }
}

/*
 * A bit for each face of which the mask passes the first row, column or value. It is the same for
 * all faces that one packer writes. Blackhole has one packer, and Wormhole one for each face.
 */
static unsigned unmasked_faces(struct maths_mode mode, const struct maths_pack *how) {
    enum { FIRST = 0x1, FIRST_TWO = 0x3, LEFT_TWO = 0x5, ALL = 0xF };
    bool is_wide = maths_faces_across(how->layout.shape) > 1;
    if (how->mask == MATHS_REDUCE_ROW)
        return is_row_major(how->layout) && is_wide ? LEFT_TWO : ALL;
    if (!is_row_major(how->layout) && !mode.is_wormhole)
        return ALL;
    return how->mask == MATHS_REDUCE_COLUMN && is_wide ? FIRST_TWO : FIRST;
}

static void apply_mask(struct maths_mode mode, struct tensix_tile *masked,
                       const struct tensix_tile *dst, const struct maths_pack *how) {
    unsigned faces = unmasked_faces(mode, how);
    unsigned count = how->mask == MATHS_REDUCE_SCALAR ? 1 : FACE_SIDE;
    unsigned step = how->mask == MATHS_REDUCE_ROW ? FACE_SIDE : 1;
    memset(masked, 0, sizeof *masked);
    for (unsigned face = 0; face < TILE_FACES; face++)
        for (unsigned i = 0; i < count && (faces >> face & 1); i++)
            masked->values[face * FACE_VALUES + i * step] =
                dst->values[face * FACE_VALUES + i * step];
}

static void pack_faces(struct maths_mode mode, uint8_t *tile, const struct tensix_tile *dst,
                       const struct maths_pack *how) {
    enum data_format format = how->layout.format;
    unsigned rows = face_height(how->layout.shape), count = rows * FACE_SIDE;
    uint32_t exponent_bytes = format_exponent_bytes(format, how->layout.shape);
    const struct maths_path *path = maths_path(mode);
    memset(tile, 0, exponent_bytes); /* for the padding */
    for (unsigned face = 0; face < maths_faces(how->layout.shape); face++)
        path->pack(mode, tile + exponent_bytes + bytes_of(format, face * count), tile + face * rows,
                   dst->values + face * FACE_VALUES, count, how);
}

void maths_pack(struct maths_mode mode, uint8_t *l1, const struct tensix_tile *dst,
                const struct maths_pack *how) {
    struct tensix_tile masked;
    struct staging staging;
    if (!maths_is_modelled(how->layout.format))
        return;
    if (how->mask != MATHS_REDUCE_NONE) {
        apply_mask(mode, &masked, dst, how);
        dst = &masked;
    }
    if (!is_row_major(how->layout)) {
        pack_faces(mode, l1, dst, how);
        return;
    }
    if (how->accumulates)
        gather_rows(&staging, l1, how->layout);
    pack_faces(mode, staging.bytes, dst, how);
    scatter_rows(l1, &staging, how->layout);
}
