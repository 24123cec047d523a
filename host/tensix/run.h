/* Running the queues. run.c decides which job can go on; the work of each unit has its own file. */
#pragma once

#include "host/tensix/state.h"

struct run {
    struct tensix *tensix;
    enum cradle_trisc trisc;
    const struct job *job;
    struct tensix_step *next;
    bool must_return; /* the firmware acts on the last step */
};

/* The step has its first fields. */
static inline struct tensix_step *run_step(struct run *run, enum step_kind kind) {
    *run->next = (struct tensix_step){
        .site = run->job->site, .serial = run->job->serial, .trisc = run->trisc, .kind = kind};
    return run->next++;
}

/* No step may follow it in this job. */
static inline void run_fault(struct run *run, struct tensix_fault fault) {
    run_step(run, STEP_FAULT)->fault = fault;
    run->must_return = true;
}

static inline enum maths_reduction reduction_along(enum cradle_along along) {
    static const enum maths_reduction REDUCTIONS[] = {[CRADLE_WHOLE] = MATHS_REDUCE_NONE,
                                                      [CRADLE_COLUMN] = MATHS_REDUCE_COLUMN,
                                                      [CRADLE_ROW] = MATHS_REDUCE_ROW,
                                                      [CRADLE_SCALAR] = MATHS_REDUCE_SCALAR};
    return REDUCTIONS[along];
}

/* A fast tilize goes through DST as if it had 16 bits. */
static inline struct maths_mode mode_for(const struct tensix *tensix, bool is_fast_tilize) {
    struct maths_mode mode = tensix->mode;
    mode.dst_32_bit &= !is_fast_tilize;
    return mode;
}

/* Fills the operands' sources. */
void run_unpack(struct run *run, const struct operands *operands);
void run_math(struct run *run, const struct operands *operands);
void run_sfpu(struct run *run);
void run_pack(struct run *run);
void run_print(struct run *run);

/* After an SFPU function. The sets of tiles count through all of DST. */
void note_sfpu_contents(struct run *run, unsigned reads, unsigned writes);
