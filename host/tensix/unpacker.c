/* An unpack's work: reading L1 into the source registers. */
#include <string.h>

#include "host/tensix/run.h"

#define MINUS_INFINITY 0xFF800000U

static struct step_memory *read_l1(struct run *run, const struct l1_tile *tile, uint32_t offset,
                                   struct maths_span span) {
    struct step_memory *memory = &run_step(run, STEP_UNPACK)->memory;
    *memory = (struct step_memory){tile->address + offset,
                                   span.bytes,
                                   span.stride,
                                   span.rows,
                                   .cb = tile->cb,
                                   .source = tile == &run->job->unpack.tiles[CRADLE_SRC_B]};
    return memory;
}

/*
 * Kernels write only the part of a tile that a broadcast or a reduction's scaler uses, so only that
 * counts as read. A block format's exponents lie apart, and all of its tile counts.
 */
static void read_used_part(struct run *run, const struct l1_tile *tile, enum cradle_along part,
                           unsigned row) {
    const struct maths_layout layout = l1_layout(*tile);
    uint32_t value = format_bits(layout.format) / CHAR_BIT, line = FACE_SIDE * value;
    uint32_t face_rows = MIN(layout.shape.height, FACE_SIDE), face = face_rows * line;
    unsigned across = maths_faces_across(layout.shape);
    if (part == CRADLE_WHOLE || format_is_block(layout.format)) {
        read_l1(run, tile, 0, maths_span(layout));
    } else if (part == CRADLE_SCALAR) {
        read_l1(run, tile, 0, (struct maths_span){value, 0, 1});
    } else if (part == CRADLE_ROW) {
        read_l1(run, tile, row / FACE_SIDE * across * face + row % FACE_SIDE * line,
                (struct maths_span){line, face,
                                    run->job->unpack.flags & CRADLE_RELOAD_SRC_B ? 1 : across});
    } else {
        for (unsigned i = 0; i < maths_faces_down(layout.shape); i++)
            read_l1(run, tile, i * across * face, (struct maths_span){value, line, face_rows})
                ->continues = i > 0;
    }
}

static void read_operand(struct run *run, enum cradle_source source) {
    const struct unpack_job *job = &run->job->unpack;
    const struct l1_tile *tile = &job->tiles[source];
    bool is_scaler = is_reduction(job->operation) || job->operation == CRADLE_TILIZE_PAIR;
    bool is_broadcast = source == CRADLE_SRC_B || family_of(job->operation) == CRADLE_COPY;
    if (source == CRADLE_SRC_B && is_scaler)
        read_used_part(run, tile, CRADLE_ROW, 0);
    else
        read_used_part(run, tile, is_broadcast ? along_of(job->operation) : CRADLE_WHOLE,
                       job->row % tile->height);
}

static void move_row_to_top(struct maths_source *source, unsigned row) {
    uint32_t *values = source->tile.values;
    for (unsigned column = 0; column < source->shape.width; column += FACE_SIDE)
        memmove(&values[maths_position(source->shape, 0, column)],
                &values[maths_position(source->shape, row % source->shape.height, column)],
                FACE_SIDE * sizeof *values);
}

static void repeat_first_face(struct maths_source *source) {
    uint32_t *values = source->tile.values;
    for (unsigned first = FACE_VALUES; first < TILE_VALUES; first += FACE_VALUES)
        memcpy(&values[first], values, FACE_VALUES * sizeof *values);
}

static void pad_with_lowest(struct maths_source *source) {
    for (unsigned face = 0; face < maths_faces(source->shape); face++) {
        for (unsigned i = source->shape.height * FACE_SIDE; i < FACE_VALUES; i++)
            source->tile.values[face * FACE_VALUES + i] = MINUS_INFINITY;
    }
}

/* The block's rows, end to end, are cut into parts of a tile's size. `job->tiles` has its last
 * tile. */
static void untilize(struct run *run, const struct operands *operands) {
    const struct unpack_job *job = &run->job->unpack;
    struct maths_source *part = operands->sources[CRADLE_SRC_A];
    struct maths_source *whole = operands->sources[CRADLE_SRC_B];
    struct l1_tile first = job->tiles[CRADLE_SRC_A];
    first.address -= (job->width - 1U) * job->page_bytes;
    const struct maths_layout layout = l1_layout(first);
    const struct tile shape = layout.shape;
    read_l1(run, &first, 0,
            (struct maths_span){maths_span(layout).bytes, job->page_bytes, job->width});
    unsigned face_rows = MIN(shape.height, FACE_SIDE), across = maths_faces_across(shape);
    for (unsigned line = 0; line < shape.height; line++) {
        unsigned place = job->row * shape.height + line; /* in tiles' widths */
        size_t address = first.address + (size_t)(place % job->width) * job->page_bytes;
        maths_unpack(run->tensix->mode, whole, run->tensix->l1 + address, layout, false);
        for (unsigned i = 0; i < across; i++) {
            unsigned row = line * across + i;
            memcpy(&part->tile.values[row / face_rows * FACE_VALUES + row % face_rows * FACE_SIDE],
                   &whole->tile.values[maths_position(shape, place / job->width, i * FACE_SIDE)],
                   FACE_SIDE * sizeof(uint32_t));
        }
    }
    part->format = whole->format;
    part->shape = shape;
}

void run_unpack(struct run *run, const struct operands *operands) {
    const struct unpack_job *job = &run->job->unpack;
    if (job->operation == CRADLE_UNTILIZE)
        return untilize(run, operands);
    const struct maths_mode mode = mode_for(run->tensix, job->operation == CRADLE_FAST_TILIZE);
    for (unsigned i = 0; i < CRADLE_SOURCES; i++) {
        if (!(job->loads >> i & 1))
            continue;
        struct maths_source *source = operands->sources[i];
        if (!job->tiles[i].is_misplaced)
            read_operand(run, i);
        maths_unpack(mode, source, run->tensix->l1 + job->tiles[i].address,
                     l1_layout(job->tiles[i]), job->to_dst);
        if (i == CRADLE_SRC_B && job->row)
            move_row_to_top(source, job->row);
        if (i == CRADLE_SRC_B && job->flags & CRADLE_RELOAD_SRC_B)
            repeat_first_face(source);
        if (i == CRADLE_SRC_A && job->flags & CRADLE_PAD_LOWEST)
            pad_with_lowest(source);
        if (i == CRADLE_SRC_A && job->flags & (CRADLE_SWAP_FACES | CRADLE_TRANSPOSE_FACES))
            source->shape =
                maths_transpose(&source->tile, source->shape, job->flags & CRADLE_SWAP_FACES,
                                job->flags & CRADLE_TRANSPOSE_FACES);
    }
}
