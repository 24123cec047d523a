/*
 * What each function's init loads into the SFPU, and what the function needs and overwrites, as
 * read from upstream's source for each chip.
 */
#pragma once

#include <stdint.h>

#include "abi/sfpu.h"

enum slot {
    SLOT_FIRST_REGISTER,                           /* LReg 0 to 7 */
    SLOT_FIRST_CONSTANT = SLOT_FIRST_REGISTER + 8, /* the three programmable ones */
    SLOT_MACROS = SLOT_FIRST_CONSTANT + 3,         /* SFPLOADMACRO's templates and sequences */
    SLOT_LANE_MODE,                                /* how SFPSWAP acts; inits reset it */
    SHARED_SLOTS,                                  /* each thread has its own of the rest */
    SLOT_REPLAY = SHARED_SLOTS,                    /* the first half of the replay buffer */
    SLOT_REPLAY_END,                               /* the second, which the matrix unit uses too */
    SLOT_STEP_MODE,                                /* address mode 6, which moves on through DST */
    SLOT_STAY_MODE,                                /* address mode 7; inits reset it */
    SLOTS,
};

/* What a slot holds. Inits that load the same bits into a slot share a name. */
enum slot_contents {
    HOLDS_DEFAULT, /* at the start, and after a reset */
    HOLDS_SCRATCH,
    HOLDS_CUSTOM,     /* from a kernel's own code */
    HOLDS_ONE_VECTOR, /* as the step */
    HOLDS_RECIPROCAL,
    HOLDS_RECIPROCAL_7,
    HOLDS_RECIPROCAL_8,
    HOLDS_RECIPROCAL_24,
    HOLDS_LOG2_E,
    HOLDS_EXP,
    HOLDS_EXP_CLAMPED,
    HOLDS_EXP_UNCLAMPED,
    HOLDS_EXP2,
    HOLDS_EXPM1,
    HOLDS_COSH,
    HOLDS_LN_2,
    HOLDS_LOG_16,
    HOLDS_LOG_32,
    HOLDS_XLOGY,
    HOLDS_POWER,
    HOLDS_SQRT,
    HOLDS_SQRT_APPROXIMATE,
    HOLDS_CBRT,
    HOLDS_SIN,
    HOLDS_COS,
    HOLDS_TAN,
    HOLDS_TANH,
    HOLDS_GELU,
    HOLDS_SIGMOID,
    HOLDS_HARDSIGMOID,
    HOLDS_XIELU,
    HOLDS_DIVISOR,
    HOLDS_SIGNBIT,
    HOLDS_SIGNBIT_INT,
    HOLDS_WHERE,
    HOLDS_UNARY_MAX,
    HOLDS_UNARY_MIN,
    HOLDS_MAX,
    HOLDS_MIN,
    HOLDS_MAX_INT,
    HOLDS_MIN_INT,
    HOLDS_MAX_UINT,
    HOLDS_MIN_UINT,
    HOLDS_MUL_INT32,
    HOLDS_MUL_UINT16,
    HOLDS_DIV_INT32,
    HOLDS_GCD,
    HOLDS_LCM,
    HOLDS_TO_BFLOAT16,
    HOLDS_MINUS_31,
    HOLDS_INT32_TO_FLOAT,
    HOLDS_INT32_TO_BFLOAT16,
    HOLDS_UINT32_TO_FLOAT,
    HOLDS_UINT16_TO_BFLOAT16,
    HOLDS_LOW_8_BITS,
    HOLDS_LOW_16_BITS,
    HOLDS_QUANT,
    HOLDS_REQUANT,
    HOLDS_DEQUANT,
    HOLDS_CUMSUM,
    HOLDS_SUM,
    HOLDS_SUM_INT,
    HOLDS_AVERAGE,
    HOLDS_EXTREME,
    HOLDS_TOP_ROW,
    HOLDS_BROADCAST,
    HOLDS_EMA,
    HOLDS_WELFORD,
    HOLDS_TOPK,
    CONTENTS,
};

/* A use applies if all its conditions hold. */
enum condition {
    ALWAYS = 0,
    ON_WORMHOLE = 1 << 0,
    ON_BLACKHOLE = 1 << 1,
    DST_16 = 1 << 2,
    DST_32 = 1 << 3,
    APPROXIMATE = 1 << 4,
    EXACT = 1 << 5,
    VARIANT = 1 << 6,
    PLAIN = 1 << 7,
};

enum role {
    INIT_WRITES = 1,
    INIT_KEEPS = 2, /* though other inits reset them */
    CALL_READS = 4,
    CALL_WRITES = 8,
};

struct use {
    uint8_t conditions;
    uint8_t roles; /* 0 ends a list */
    uint8_t contents;
    uint32_t slots; /* a bit for each */
};

/* In the first detail of FAULT_SFPU_STATE, above the function or what stands for custom code. */
enum { SFPU_FAULT_SLOT_SHIFT = 8, SFPU_FAULT_CUSTOM = 0xFF };

#define SLOT_BIT(slot) (1U << (slot))
#define RESET_SLOTS (SLOT_BIT(SLOT_LANE_MODE) | SLOT_BIT(SLOT_STAY_MODE))
#define FIRST_REGISTERS(count) (SLOT_BIT(count) - 1)
#define FIRST_CONSTANTS(count) (FIRST_REGISTERS(count) << SLOT_FIRST_CONSTANT)

/* NULL for a function that does no more than all do: see inits.c. */
extern const struct use *const SFPU_USES[CRADLE_SFPU_COUNT];
