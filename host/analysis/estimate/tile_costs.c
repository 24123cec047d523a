#include "host/analysis/estimate/tile_costs.h"

#include "abi/sfpu.h"
#include "host/base/numbers.h"

enum { PHASE_CYCLES = 16, REDUCE_CYCLES = 50 };

/* For one vector, of which a tile has 32. A function is in the class of those that it resembles. */
enum {
    ONE_OPERATION = 5,
    A_FEW_TESTS = 15,
    SHORT_SERIES = 24,
    LONG_SERIES = 45,
    APPROXIMATION = 8,
};

static uint32_t vector_cycles(enum cradle_sfpu_function function) {
    switch (function) {
    case CRADLE_SFPU_EXP ... CRADLE_SFPU_RDIV:
    case CRADLE_SFPU_ELU ... CRADLE_SFPU_SELU:
    case CRADLE_SFPU_FMOD ... CRADLE_SFPU_REMAINDER:
    case CRADLE_SFPU_DIV_BINARY:
    case CRADLE_SFPU_ADDCDIV:
    case CRADLE_SFPU_MUL_INT:
    case CRADLE_SFPU_SOFTSIGN:
        return SHORT_SERIES;
    case CRADLE_SFPU_SIN ... CRADLE_SFPU_LGAMMA_ADJUSTED:
    case CRADLE_SFPU_XIELU ... CRADLE_SFPU_SOFTPLUS:
    case CRADLE_SFPU_TANH_DERIVATIVE ... CRADLE_SFPU_TANHSHRINK:
    case CRADLE_SFPU_LOGSIGMOID ... CRADLE_SFPU_SNAKE_BETA:
    case CRADLE_SFPU_POWER_BINARY ... CRADLE_SFPU_XLOGY_BINARY:
    case CRADLE_SFPU_DIV_INT32 ... CRADLE_SFPU_LCM:
    case CRADLE_SFPU_TOPK_SORT ... CRADLE_SFPU_TOPK_REBUILD:
        return LONG_SERIES;
    case CRADLE_SFPU_RELU_MAX:
    case CRADLE_SFPU_SOFTSHRINK:
    case CRADLE_SFPU_HARDSIGMOID ... CRADLE_SFPU_HEAVISIDE:
    case CRADLE_SFPU_CEIL ... CRADLE_SFPU_ROUND:
    case CRADLE_SFPU_ADD_BINARY ... CRADLE_SFPU_MUL_BINARY:
    case CRADLE_SFPU_RAND ... CRADLE_SFPU_DROPOUT:
        return A_FEW_TESTS;
    default:
        return ONE_OPERATION;
    }
}

static uint32_t maths_cycles(const struct step_math *math) {
    if (math->unit == MATH_SFPU)
        return math->vectors *
               MIN(vector_cycles(math->function), math->approximate ? APPROXIMATION : LONG_SERIES);
    return PHASE_CYCLES * (math->multiplies ? math->phases : 1) +
           (math->unit == MATH_REDUCE ? REDUCE_CYCLES : 0);
}

uint32_t tile_cycles(const struct timing *timing, const struct tensix_step *step) {
    if (step->kind == STEP_MATH)
        return maths_cycles(&step->math);
    return (uint32_t)divide_up((uint64_t)step->memory.bytes * step->memory.rows,
                               step->kind == STEP_PACK ? timing->pack_bytes : timing->unpack_bytes);
}
