/* The work that writes DST or reads it: the matrix unit's, the SFPU's and the packer's. */
#include <string.h>

#include "host/tensix/run.h"
#include "host/tensix/sfpu/fields.h"
#include "host/tensix/sfpu/sfpu.h"

_Static_assert((int)MATHS_BROADCAST_COLUMN == CRADLE_COLUMN &&
                   (int)MATHS_BROADCAST_ROW == CRADLE_ROW &&
                   (int)MATHS_BROADCAST_SCALAR == CRADLE_SCALAR,
               "a broadcast is passed on as it is");

static const struct tile WHOLE_TILE = {TILE_SIDE, TILE_SIDE};

/* Only a kernel that pairs the llk_* calls itself can get this wrong. */
static bool unpack_suits(unsigned unpacked, unsigned operation) {
    switch (family_of(operation)) {
    case CRADLE_COPY:
        return unpacked == operation || (operation == CRADLE_COPY && (unpacked == CRADLE_TILIZE ||
                                                                      unpacked == CRADLE_UNTILIZE));
    case CRADLE_ADD:
    case CRADLE_SUBTRACT:
    case CRADLE_MULTIPLY:
        return unpacked == with_family(operation, CRADLE_ELTWISE) ||
               (unpacked == CRADLE_TILIZE_PAIR && operation == family_of(operation));
    case CRADLE_SUM:
    case CRADLE_MAX:
        return unpacked == CRADLE_TILIZE_PAIR ||
               (is_reduction(unpacked) && along_of(unpacked) == along_of(operation));
    default:
        return unpacked == operation && operation != CRADLE_ELTWISE &&
               operation < CRADLE_TILIZE_PAIR && operation != CRADLE_NO_OPERATION;
    }
}

/* What one operation did to its tile. */
struct effect {
    enum math_unit unit;
    struct tile shape;
    bool builds_on_dst;
};

static enum cradle_source first_source(const struct operands *operands) {
    return operands->loads & 1U << CRADLE_SRC_A ? CRADLE_SRC_A : CRADLE_SRC_B;
}

static struct effect copy(const struct tensix *tensix, const struct math_job *job,
                          const struct operands *operands) {
    const struct maths_source *source = operands->sources[first_source(operands)];
    maths_copy(mode_for(tensix, job->operation == CRADLE_FAST_TILIZE), &tensix->dst[job->dst],
               source, (enum maths_broadcast)along_of(job->operation));
    return (struct effect){MATH_COPY, source->shape, false};
}

static void reuse_dst(const struct tensix *tensix, const struct math_job *job,
                      const struct operands *operands) {
    bool to_a = reuse_of(job->operation) == CRADLE_DST_TO_SRC_A;
    enum cradle_source filled = to_a ? CRADLE_SRC_A : CRADLE_SRC_B;
    maths_reuse_dst(tensix->mode, operands->sources[filled], &tensix->dst[job->dst],
                    operands->sources[to_a ? CRADLE_SRC_B : CRADLE_SRC_A]->shape,
                    maths_register_format(tensix->mode, operands->formats[filled], false),
                    maths_register_format(tensix->mode, operands->formats[CRADLE_SRC_A], false));
}

static struct effect eltwise(const struct tensix *tensix, const struct math_job *job,
                             const struct operands *operands) {
    enum cradle_family family = family_of(job->operation);
    const struct maths_eltwise how = {.operation = family == CRADLE_ADD        ? MATHS_ADD
                                                   : family == CRADLE_SUBTRACT ? MATHS_SUBTRACT
                                                                               : MATHS_MULTIPLY,
                                      .broadcast = (enum maths_broadcast)along_of(job->operation),
                                      .phases = job->phases,
                                      .accumulates = job->flags & CRADLE_ACCUMULATE};
    if (reuse_of(job->operation))
        reuse_dst(tensix, job, operands);
    maths_eltwise(tensix->mode, &tensix->dst[job->dst], operands->sources[CRADLE_SRC_A],
                  operands->sources[CRADLE_SRC_B], how);
    return (struct effect){MATH_ELTWISE, operands->sources[CRADLE_SRC_A]->shape,
                           how.accumulates || family == CRADLE_MULTIPLY ||
                               reuse_of(job->operation)};
}

static struct effect operate(struct tensix *tensix, const struct math_job *job,
                             const struct operands *operands) {
    const struct maths_source *a = operands->sources[CRADLE_SRC_A];
    const struct maths_source *b = operands->sources[CRADLE_SRC_B];
    struct tensix_tile *dst = &tensix->dst[job->dst];
    switch (family_of(job->operation)) {
    case CRADLE_ADD:
    case CRADLE_SUBTRACT:
    case CRADLE_MULTIPLY:
        return eltwise(tensix, job, operands);
    case CRADLE_MATMUL:
        maths_matmul(tensix->mode, dst, b, a, job->phases);
        return (struct effect){MATH_MATMUL, {b->shape.height, a->shape.width}, true};
    case CRADLE_SUM:
    case CRADLE_MAX:
        maths_reduce(tensix->mode, dst, &tensix->registers.written_rows[job->dst], a, b,
                     (struct maths_reduce){reduction_along(along_of(job->operation)),
                                           family_of(job->operation) == CRADLE_MAX, job->phases,
                                           job->flags & CRADLE_KEEP_32_BITS});
        return (struct effect){MATH_REDUCE, a->shape, true};
    case CRADLE_TRANSPOSE_DST:
        maths_transpose(dst, WHOLE_TILE, job->flags & CRADLE_SWAP_FACES, true);
        return (struct effect){MATH_COPY, WHOLE_TILE, true};
    default:
        return copy(tensix, job, operands);
    }
}

void run_math(struct run *run, const struct operands *operands) {
    struct registers *registers = &run->tensix->registers;
    const struct math_job *job = &run->job->math;
    if (!unpack_suits(operands->operation, job->operation))
        return run_fault(run, (struct tensix_fault){FAULT_OPERANDS_DIFFER,
                                                    {0, job->operation, operands->operation}});
    if (operands->broken || job->dst == DST_TILES)
        return;
    uint16_t tile = 1U << job->dst;
    bool was_written = registers->written_rows[job->dst] != 0;
    const struct effect effect = operate(run->tensix, job, operands);
    if (job->operation != CRADLE_TRANSPOSE_DST)
        registers->contents[job->dst] =
            (struct dst_content){operands->sources[first_source(operands)]->format,
                                 effect.shape.height, effect.shape.width};
    if (effect.unit == MATH_REDUCE)
        registers->reduced |= tile;
    else
        registers->written_rows[job->dst] |= maths_rows(effect.shape);
    if (!effect.builds_on_dst)
        registers->reduced &= ~tile;
    enum cradle_family family = family_of(job->operation);
    bool reads = effect.builds_on_dst && was_written;
    run_step(run, STEP_MATH)->math = (struct step_math){
        .reads = reads ? tile : 0,
        .writes = tile,
        .unit = effect.unit,
        .phases = job->phases,
        .multiplies = family == CRADLE_MULTIPLY || family == CRADLE_MATMUL || family == CRADLE_SUM,
        .accumulates =
            reads && effect.unit != MATH_COPY && family != CRADLE_MAX && !reuse_of(job->operation)};
}

/* Returns the first of the tiles that nothing has written, or DST_TILES. */
static unsigned first_unwritten(const struct registers *registers, unsigned tiles) {
    for (; tiles; tiles &= tiles - 1) {
        if (!registers->written_rows[__builtin_ctz(tiles)])
            return __builtin_ctz(tiles);
    }
    return DST_TILES;
}

/* Every SFPU init sets the lanes' modes and an address mode, and no other call does. */
static bool is_first_without_init(struct tensix *tensix, uint32_t op) {
    if (op_is_init(op) && op_function(op) != CRADLE_SFPU_MATMUL &&
        op_function(op) != CRADLE_SFPU_TRANSPOSE_DST)
        tensix->registers.has_sfpu_init = true;
    return !op_is_init(op) && !tensix->registers.has_sfpu_init &&
           is_first_advice(tensix, FAULT_SFPU_NO_INIT);
}

void run_sfpu(struct run *run) {
    struct tensix *tensix = run->tensix;
    struct registers *registers = &tensix->registers;
    const struct job *job = run->job;
    struct tensix_fault faults[SFPU_FAULTS_PER_COMMAND];
    unsigned fault_count = sfpu_check(tensix->sfpu, run->trisc, &job->command, faults);
    sfpu_run(tensix->sfpu, &job->command, &tensix->dst[job->section], tensix->section_tiles);

    const struct sfpu_tiles tiles = sfpu_tiles(&job->command);
    uint16_t reads = tiles.reads << job->section, writes = tiles.writes << job->section;
    unsigned unwritten = first_unwritten(registers, reads);
    for (unsigned left = writes; left; left &= left - 1)
        registers->written_rows[__builtin_ctz(left)] = UINT64_MAX;
    note_sfpu_contents(run, reads, writes);
    bool keeps_reduction = registers->reduced & reads;
    registers->reduced =
        keeps_reduction ? registers->reduced | writes : registers->reduced & ~writes;
    if (reads | writes)
        run_step(run, STEP_MATH)->math =
            (struct step_math){.reads = reads,
                               .writes = writes,
                               .unit = MATH_SFPU,
                               .phases = 1,
                               .function = op_function(job->command.op),
                               .vectors = sfpu_vectors(job->command.op),
                               .approximate = (job->command.op & CRADLE_SFPU_APPROXIMATE) != 0};
    bool lacks_init = is_first_without_init(tensix, job->command.op);
    if (fault_count > 0)
        run_fault(run, faults[0]);
    else if (unwritten < DST_TILES)
        run_fault(run, (struct tensix_fault){FAULT_DST_NOT_LOADED, {0, unwritten - job->section}});
    else if (lacks_init)
        run_fault(run, (struct tensix_fault){FAULT_SFPU_NO_INIT, {0}});
}

/* A mask is for each face. */
static bool mask_loses_values(const struct tensix_tile *tile, struct tile shape,
                              enum cradle_along along) {
    for (unsigned row = 0; row < shape.height; row++) {
        for (unsigned column = 0; column < shape.width; column++) {
            bool is_kept = (along == CRADLE_COLUMN || column % FACE_SIDE == 0) &&
                           (along == CRADLE_ROW || row % FACE_SIDE == 0);
            if (!is_kept && tile->values[maths_position(shape, row, column)] << 1)
                return true;
        }
    }
    return false;
}

static void check_packed_tile(struct run *run, struct tile shape) {
    struct tensix *tensix = run->tensix;
    const struct pack_job *job = &run->job->pack;
    unsigned index = job->dst - run->job->section;
    if (!tensix->registers.written_rows[job->dst]) {
        if (is_first_advice(tensix, FAULT_DST_NOT_WRITTEN))
            run_fault(run, (struct tensix_fault){FAULT_DST_NOT_WRITTEN, {0, index}});
    } else if (job->mask_site && !(tensix->registers.reduced >> job->dst & 1) &&
               mask_loses_values(&tensix->dst[job->dst], shape, job->mask)) {
        run_fault(run,
                  (struct tensix_fault){FAULT_MASK_LEFT_ON, {job->mask_site, index, job->mask}});
    }
}

void run_pack(struct run *run) {
    const struct tensix *tensix = run->tensix;
    const struct pack_job *job = &run->job->pack;
    struct maths_pack how = {l1_layout(job->tile), job->relu, job->relu_threshold,
                             reduction_along(job->mask), job->accumulates};
    how.layout.narrow_width = job->narrow_width;
    const struct tensix_tile *tile = &tensix->dst[job->dst];
    struct tensix_tile face;
    if (job->first_row) {
        memcpy(face.values, &tile->values[(size_t)job->first_row * FACE_SIDE],
               FACE_VALUES * sizeof *face.values);
        tile = &face;
    }
    maths_pack(mode_for(tensix, job->is_16_bit), tensix->l1 + job->tile.address, tile, &how);
    const struct maths_span span = maths_span(how.layout);
    run_step(run, STEP_PACK)->memory =
        (struct step_memory){job->tile.address,
                             span.bytes,
                             span.stride,
                             span.rows,
                             job->tile.cb,
                             .dst = job->dst,
                             .is_blank = !tensix->registers.written_rows[job->dst],
                             .accumulates = job->accumulates,
                             .is_astray = job->tile.is_astray};
    check_packed_tile(run, how.layout.shape);
}
