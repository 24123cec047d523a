/*
 * A job: one tile's worth of a command, with all of its thread's state that it needs. Commands that
 * only set that state make none, so running a queue never looks at what its thread has done since.
 */
#pragma once

#include "host/tensix/maths/maths.h"

enum job_kind {
    JOB_UNPACK,
    JOB_MATH,
    JOB_PACK,
    JOB_SFPU,
    JOB_VECTOR,
    JOB_START, /* waits until all of DST is released */
    JOB_ACQUIRE,
    JOB_COMMIT,
    JOB_AWAIT_COMMIT,
    JOB_RELEASE,
    JOB_PUSH,
    JOB_POP,
    JOB_SEMAPHORE,
    JOB_FAULT,
    JOB_FAULT_UNLESS_TILIZED, /* `pack_fault` */
    JOB_PRINT,
};

/* An operation of abi/commands.h. */
static inline enum cradle_family family_of(unsigned operation) {
    return operation & CRADLE_FAMILY_MASK;
}

static inline enum cradle_along along_of(unsigned operation) {
    return operation >> CRADLE_ALONG_SHIFT & CRADLE_SCALAR;
}

static inline enum cradle_reuse reuse_of(unsigned operation) {
    return operation >> CRADLE_REUSE_SHIFT;
}

static inline unsigned with_family(unsigned operation, enum cradle_family family) {
    return (operation & ~(unsigned)CRADLE_FAMILY_MASK) | family;
}

static inline bool is_reduction(unsigned operation) {
    return family_of(operation) == CRADLE_SUM || family_of(operation) == CRADLE_MAX;
}

/* For the unpacker: a tilize or an untilize. */
static inline bool is_by_rows(unsigned operation) {
    return family_of(operation) >= CRADLE_TILIZE;
}

/* A tile in L1. Its span has been checked. */
struct l1_tile {
    uint32_t address;
    uint32_t stride; /* as in struct maths_layout */
    uint8_t cb;
    uint8_t format;
    uint8_t height;
    uint8_t width;
    bool is_misplaced; /* and reported, so that the sanitizer need not be told of its read */
    bool is_astray;    /* its pointer is outside the buffer */
};

static inline struct maths_layout l1_layout(struct l1_tile tile) {
    return (struct maths_layout){tile.format, {tile.height, tile.width}, tile.stride, 0};
}

struct unpack_job {
    struct l1_tile tiles[CRADLE_SOURCES];
    uint8_t loads; /* a bit for each source that is read from L1 */
    uint8_t keeps; /* and for each that keeps its tile */
    uint8_t operation;
    uint8_t flags;
    uint8_t banks; /* how many it fills, one after another */
    bool to_dst;
    bool follows_maths; /* the sanitizer is told that it ends after its maths step has begun */
    bool broken;        /* by a fault, so that its maths step does nothing */
    uint8_t formats[CRADLE_SOURCES]; /* that the registers are set to */
    uint16_t row;                    /* that is broadcast, or the part of an untilized block */
    uint16_t width;                  /* of that block, in tiles `page_bytes` apart */
    uint32_t page_bytes;
};

struct math_job {
    uint8_t operation;
    uint8_t flags;
    uint8_t phases;
    uint8_t dst; /* counted through all of DST; DST_TILES if it is past its section */
};

struct pack_job {
    struct l1_tile tile;
    uint32_t mask_site; /* 0 unless the mask came with a reduction's init */
    uint16_t relu_threshold;
    uint8_t relu;
    uint8_t mask; /* enum cradle_along */
    uint8_t dst;
    uint8_t narrow_width;
    uint8_t first_row; /* of DST's 64, for pack_rows() */
    bool accumulates;
    bool is_early;  /* see early_packs.h */
    bool is_16_bit; /* whatever DST's width */
};

/* A plain pack in a tilize's mode is right for a tile that a tilize unpacked. */
struct pack_fault {
    uint32_t init_site;
    uint8_t dst;
};

struct job {
    uint32_t site;
    uint32_t serial;
    uint8_t kind;    /* enum job_kind */
    uint8_t section; /* the first tile of its thread's half */
    union {
        struct unpack_job unpack;
        struct math_job math;
        struct pack_job pack;
        struct tensix_fault fault;
        struct pack_fault pack_fault;
        struct cradle_command command; /* the SFPU's, a push, a pop, a semaphore's or a print */
        uint32_t start_site;           /* JOB_AWAIT_COMMIT: the thread's last full init */
    };
};

/* A ring, whose room is a power of two. */
struct queue {
    struct job *jobs;
    uint32_t room;
    uint32_t added;
    uint32_t done;
};

static inline uint32_t queue_length(const struct queue *queue) {
    return queue->added - queue->done;
}

static inline const struct job *queue_first(const struct queue *queue) {
    return queue_length(queue) > 0 ? &queue->jobs[queue->done & (queue->room - 1)] : NULL;
}
