/*
 * The commands that a compute kernel's three threads post to the Tensix coprocessor. They go
 * through the same ring as transfers do on the other RISCs (abi/port.h).
 *
 * An operation is an unpack and a maths step, each posted by its own thread after an init of its
 * own. A buffer is named by its index, and a place in it by the thread's pointer and an offset from
 * there, both in units of 1 << CRADLE_TRISC_CB_SHIFT bytes. Formats and shapes are the buffer's.
 *
 * Kernels see these names, hence the prefixes.
 */
#pragma once

#include "abi/port.h"

enum cradle_trisc { CRADLE_UNPACK, CRADLE_MATH, CRADLE_PACK, CRADLE_TRISCS };

#define CRADLE_COMMAND_WORDS 5
#define CRADLE_COMMAND_KIND_MASK 0xFFU

struct cradle_command {
    uint32_t op;   /* its kind; the other bits are that kind's own */
    uint32_t site; /* an address inside the code that posted it */
    uint32_t words[CRADLE_COMMAND_WORDS];
};

enum cradle_command_kind {
    /* The engine posts these two, in CRADLE_CALL_CB_PUSH and CRADLE_CALL_CB_POP. */
    CRADLE_COMMAND_PUSH, /* (index, pages) */
    CRADLE_COMMAND_POP,  /* (index, pages) */
    /* Their fields are in abi/sfpu.h. */
    CRADLE_COMMAND_SFPU_INIT,
    CRADLE_COMMAND_SFPU,

    /* The unpack thread's. A matmul's first buffer goes to SrcB, but is named first. */
    CRADLE_COMMAND_WAIT,  /* (index, pages): it is about to wait for them */
    CRADLE_COMMAND_GRANT, /* (index, pages) the engine's: the push that ended a wait gave more */
    CRADLE_COMMAND_SHARE, /* it has mailed a page's address to the other threads */
    CRADLE_COMMAND_SOURCE_FORMAT, /* (enum cradle_source, buffer, old buffer, what it sets) */
    CRADLE_COMMAND_UNPACK_INIT,   /* operation, block, (buffer, second buffer, flags, shape) */
    CRADLE_COMMAND_UNPACK_UNINIT, /* operation, (buffer) */
    /*
     * operation, block, (buffers, pointer, offset, second pointer, second offset). Where it tilizes
     * or untilizes, the first offset counts tiles, and `depth` is the block's width.
     * CRADLE_TILIZE_PAIR has flags in place of the block's columns, which add to its init's.
     */
    CRADLE_COMMAND_UNPACK,

    /* The maths thread's. */
    CRADLE_COMMAND_MATH_START, /* (is compute_kernel_hw_startup) */
    CRADLE_COMMAND_MATH_INIT,  /* operation, block, (buffer, phases, flags) */
    CRADLE_COMMAND_ACQUIRE,
    CRADLE_COMMAND_MATH, /* operation, block, (DST index, buffer, flags) */
    CRADLE_COMMAND_COMMIT,

    /* The pack thread's. */
    CRADLE_COMMAND_RESERVE,     /* (index, pages): it is about to reserve them */
    CRADLE_COMMAND_PACK_FORMAT, /* (buffer, old buffer, is a start-up) */
    CRADLE_COMMAND_PACK_START,  /* DST goes back to its first half */
    /*
     * operation, (buffer, count, full width, narrow width, shape). `count` is how many tiles one
     * pack takes, or for CRADLE_ROWS how many rows. The widths are an untilize's: of the whole
     * block in tiles, and of each tile in values if L1 has only a part of it.
     */
    CRADLE_COMMAND_PACK_INIT,
    CRADLE_COMMAND_PACK_MASK,       /* (enum cradle_along, comes with a reduction's init) */
    CRADLE_COMMAND_PACK_RELU,       /* (upstream's ReluType, threshold) */
    CRADLE_COMMAND_PACK_ACCUMULATE, /* (whether to add to L1) */
    CRADLE_COMMAND_AWAIT_COMMIT,
    /* operation, block, (buffer, pointer, offset, DST index, first column of an untilize) */
    CRADLE_COMMAND_PACK,
    CRADLE_COMMAND_RELEASE,

    /* Any thread's. */
    CRADLE_COMMAND_SEMAPHORE, /* (enum cradle_semaphore_action, index, value, maximum) */
    CRADLE_COMMAND_PRINT,     /* its words are in abi/print.h */
    CRADLE_COMMAND_VECTOR,    /* its fields are in abi/vector.h */
    /* (index, address, bytes, page bytes, pointer) the engine's: the kernel has moved a buffer */
    CRADLE_COMMAND_RESIZE,
    CRADLE_COMMANDS,
};

/* The fields of `op`: an operation, and the columns and rows of a block of tiles. */
enum {
    CRADLE_OPERATION_SHIFT = 8,
    CRADLE_COLUMNS_SHIFT = 16,
    CRADLE_ROWS_SHIFT = 24,
    CRADLE_FIELD_MASK = 0xFF,
};

/* An operation is one of these, with an enum cradle_along and an enum cradle_reuse. */
enum cradle_family {
    CRADLE_NO_OPERATION,
    CRADLE_COPY, /* for the packer: plain tiles */
    CRADLE_TRANSPOSE,
    CRADLE_TRANSPOSE_DST,
    CRADLE_ELTWISE, /* the unpacker's for the next three */
    CRADLE_ADD,
    CRADLE_SUBTRACT,
    CRADLE_MULTIPLY,
    CRADLE_MATMUL,
    CRADLE_SUM,
    CRADLE_MAX,
    CRADLE_TILIZE,
    CRADLE_FAST_TILIZE,
    CRADLE_TILIZE_PAIR, /* SrcA is tilized, and SrcB is not */
    CRADLE_UNTILIZE,
    CRADLE_ROWS, /* the packer's */
};

/* Of a broadcast or a reduction. */
enum cradle_along { CRADLE_WHOLE, CRADLE_COLUMN, CRADLE_ROW, CRADLE_SCALAR };

enum cradle_reuse { CRADLE_NO_REUSE, CRADLE_DST_TO_SRC_A, CRADLE_DST_TO_SRC_B };

enum { CRADLE_FAMILY_MASK = 0xF, CRADLE_ALONG_SHIFT = 4, CRADLE_REUSE_SHIFT = 6 };

enum cradle_source { CRADLE_SRC_A, CRADLE_SRC_B, CRADLE_SOURCES };

/* `buffers` is one word. `depth` is a matmul's inner size, or the row that is broadcast. */
enum { CRADLE_SECOND_BUFFER_SHIFT = 8, CRADLE_DEPTH_SHIFT = 16 };

/* What a source's reconfiguration sets beside the format. A start-up sets everything. */
enum {
    CRADLE_STARTS_UP = 1 << 0,
    CRADLE_SETS_SHAPE = 1 << 1,
    CRADLE_SETS_INTEGERS = 1 << 2, /* upstream's to_from_int8 */
    CRADLE_AFTER_SRC_A = 1 << 3,   /* it is SrcB's half of a call for both */
};

/* In place of a buffer. */
#define CRADLE_NO_BUFFER 0xFFFFFFFFU

/* `flags`. An unpack's init has its depth in them too, from CRADLE_DEPTH_SHIFT on. */
enum {
    CRADLE_SWAP_FACES = 1 << 0,
    CRADLE_TRANSPOSE_FACES = 1 << 1,
    CRADLE_PAD_LOWEST = 1 << 2, /* the rows that a small tile lacks are minus infinity */
    CRADLE_ACCUMULATE = 1 << 3,
    CRADLE_KEEP_32_BITS = 1 << 4, /* a reduction's enforce_fp32_accumulation */
    CRADLE_RELOAD_SRC_B = 1 << 5, /* the second operand's first face serves for all */
};

/* `shape` is height << CRADLE_HEIGHT_SHIFT | width, or 0 for the buffer's. */
enum { CRADLE_HEIGHT_SHIFT = 16 };

enum cradle_semaphore_action {
    CRADLE_SEMAPHORE_INIT,
    CRADLE_SEMAPHORE_POST,
    CRADLE_SEMAPHORE_GET,
    CRADLE_SEMAPHORE_WAIT_WHILE_ZERO,
    CRADLE_SEMAPHORE_WAIT_WHILE_FULL,
};
