/* The small enums in the details of the coprocessor's faults (abi/events.h). */
#pragma once

#include <stdint.h>

/* What a format is set for. The first two are enum cradle_source. */
enum format_unit { UNIT_SRC_A, UNIT_SRC_B, UNIT_PACKER, FORMAT_UNITS };

/* A buffer as one unit sees it, in one word. */
struct buffer_view {
    uint8_t unit; /* enum format_unit */
    uint8_t cb;
    uint8_t format;
    uint8_t to_dst; /* float32 that is unpacked whole */
};

union buffer_word {
    struct buffer_view view;
    uint32_t word;
};

/* How a call differs from its init, though the operation is the same. */
enum init_difference {
    DIFFERS_IN_SHAPE, /* values: shapes, as in abi/commands.h */
    DIFFERS_IN_BLOCK, /* values: columns and rows, as in a command's `op` */
    DIFFERS_IN_DEPTH, /* values: a matmul's inner size */
    DIFFERS_IN_WIDTH, /* values: tiles */
    DIFFERS_IN_PATH,  /* values: whether the buffer is unpacked straight to DST */
    INIT_DIFFERENCES,
};

/* An argument that has a range, by upstream's name. */
enum compute_argument {
    ARGUMENT_CT_DIM,
    ARGUMENT_RT_DIM,
    ARGUMENT_BROADCAST_ROW,
    ARGUMENT_NUM_ROWS,
    COMPUTE_ARGUMENTS,
};

/* How the matrix unit or a source register would take a buffer's values. */
enum integer_setting {
    SET_FOR_FLOATS,
    SET_FOR_INTEGERS,
    SET_FOR_SIGNED,
    SET_FOR_UNSIGNED,
    INTEGER_SETTINGS,
};

/* Why a buffer's format rules a call out, on the card or here. */
enum format_problem {
    PROBLEM_ONLY_MOVED,    /* the matrix unit cannot take it */
    PROBLEM_MIXED,         /* one operand is an integer and the other a float */
    PROBLEM_NEEDS_32_BITS, /* float32 goes whole to a 16-bit DST */
    PROBLEM_NO_ROWS,       /* a block format has no row-major form */
    PROBLEM_NO_SHAPE,      /* no tile has that shape */
    /* The rest are not modelled. */
    PROBLEM_FORMAT,
    PROBLEM_INTEGER_OPERATION,
    PROBLEM_ACCUMULATION,
    PROBLEM_COMMAND, /* whatever the format: no call of the HAL posts it */
    PROBLEM_DST_SEMAPHORE,
    /* Of custom SFPU code. */
    PROBLEM_INSTRUCTION,    /* in place of a view: the instruction */
    PROBLEM_BUILT_IN_STATE, /* in place of a view: the op of the init that loaded it */
    PROBLEM_ADDRESS_MODE,
    PROBLEM_RECORDING,
    PROBLEM_SFPU_ON_UNPACK,
    FORMAT_PROBLEMS,
};

/* What is wrong with the flags that enable the SFPU's lanes. */
enum flags_problem { FLAGS_STACK_FULL, FLAGS_STACK_EMPTY, FLAGS_LEFT };
