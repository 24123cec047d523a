/*
 * The SFPU's built-in functions, and the fields of the two commands that name one.
 *
 * CRADLE_COMMAND_SFPU's words are the DST indices that the function's shape gives, and then its
 * parameters. CRADLE_COMMAND_SFPU_INIT's words are the init's parameters. Either may come from the
 * maths thread or the pack thread. Kernels see these names, hence the prefixes.
 */
#pragma once

#include "abi/commands.h"

/*
 * X(its name here, upstream's call, its shape). The shapes, with their indices:
 *
 *   UNARY      a tile that it changes         READ       a tile that it only reads
 *   FILL       a tile that it only writes     READ_TWO   the first of two that it only reads
 *   COPY       the input, the output          WRITE_TWO  the first of two that it only writes
 *   BINARY     two inputs, the output         FOUR       the first of four that it changes
 *   TERNARY    three inputs, the output       NONE       none: it is posted only as an init
 *   UPDATE     an input, a tile that it changes
 *   BLOCK      the first of those that it changes; two parameters give their columns and rows
 */
#define CRADLE_SFPU_FUNCTIONS(X)                                                                   \
    /* Exponentials, logarithms, powers and roots */                                               \
    X(EXP, exp_tile, UNARY)                                                                        \
    X(EXP2, exp2_tile, UNARY)                                                                      \
    X(EXPM1, expm1_tile, UNARY)                                                                    \
    X(LOG, log_tile, UNARY)                                                                        \
    X(LOG_WITH_BASE, log_with_base_tile, UNARY)                                                    \
    X(LOG1P, log1p_tile, UNARY)                                                                    \
    X(POWER, power_tile, UNARY)                                                                    \
    X(POWER_ITERATIVE, power_iterative_tile, UNARY)                                                \
    X(RPOW, rpow_tile, UNARY)                                                                      \
    X(SQRT, sqrt_tile, UNARY)                                                                      \
    X(RSQRT, rsqrt_tile, UNARY)                                                                    \
    X(CBRT, cbrt_tile, UNARY)                                                                      \
    X(RECIP, recip_tile, UNARY)                                                                    \
    X(RDIV, rdiv_tile, UNARY)                                                                      \
    X(SQUARE, square_tile, UNARY)                                                                  \
    /* Trigonometry */                                                                             \
    X(SIN, sin_tile, UNARY)                                                                        \
    X(COS, cos_tile, UNARY)                                                                        \
    X(TAN, tan_tile, UNARY)                                                                        \
    X(ASIN, asin_tile, UNARY)                                                                      \
    X(ACOS, acos_tile, UNARY)                                                                      \
    X(ATAN, atan_tile, UNARY)                                                                      \
    X(SINH, sinh_tile, UNARY)                                                                      \
    X(COSH, cosh_tile, UNARY)                                                                      \
    X(TANH, tanh_tile, UNARY)                                                                      \
    X(ASINH, asinh_tile, UNARY)                                                                    \
    X(ACOSH, acosh_tile, UNARY)                                                                    \
    X(ATANH, atanh_tile, UNARY)                                                                    \
    /* Special functions */                                                                        \
    X(ERF, erf_tile, UNARY)                                                                        \
    X(ERFC, erfc_tile, UNARY)                                                                      \
    X(ERFINV, erfinv_tile, UNARY)                                                                  \
    X(I0, i0_tile, UNARY)                                                                          \
    X(I1, i1_tile, UNARY)                                                                          \
    X(DIGAMMA, digamma_tile, UNARY)                                                                \
    X(POLYGAMMA, polygamma_tile, UNARY)                                                            \
    X(LGAMMA_STIRLING, lgamma_stirling_tile, UNARY)                                                \
    X(LGAMMA_STIRLING_FLOAT, lgamma_stirling_float_tile, BINARY)                                   \
    X(LGAMMA_ADJUSTED, lgamma_adjusted_tile, TERNARY)                                              \
    /* Activations */                                                                              \
    X(RELU_MIN, relu_min_tile, UNARY)                                                              \
    X(RELU_MAX, relu_max_tile, UNARY)                                                              \
    X(LEAKY_RELU, leaky_relu_tile, UNARY)                                                          \
    X(PRELU, prelu_tile, UNARY)                                                                    \
    X(ELU, elu_tile, UNARY)                                                                        \
    X(CELU, celu_tile, UNARY)                                                                      \
    X(SELU, selu_tile, UNARY)                                                                      \
    X(XIELU, xielu_tile, UNARY)                                                                    \
    X(GELU, gelu_tile, UNARY)                                                                      \
    X(GELU_DERIVATIVE, gelu_derivative_tile, UNARY)                                                \
    X(SIGMOID, sigmoid_tile, UNARY)                                                                \
    X(SILU, silu_tile, UNARY)                                                                      \
    X(MISH, mish_tile, UNARY)                                                                      \
    X(SOFTPLUS, softplus_tile, UNARY)                                                              \
    X(SOFTSIGN, softsign_tile, UNARY)                                                              \
    X(SOFTSHRINK, softshrink_tile, UNARY)                                                          \
    X(TANH_DERIVATIVE, tanh_derivative_tile, UNARY)                                                \
    X(TANHSHRINK, tanhshrink_tile, UNARY)                                                          \
    X(HARDSIGMOID, hardsigmoid_tile, UNARY)                                                        \
    X(HARDMISH, hardmish_tile, UNARY)                                                              \
    X(HARDSHRINK, hardshrink_tile, UNARY)                                                          \
    X(HARDTANH, hardtanh_tile, UNARY)                                                              \
    X(THRESHOLD, threshold_tile, UNARY)                                                            \
    X(HEAVISIDE, heaviside_tile, UNARY)                                                            \
    X(LOGSIGMOID, logsigmoid_tile, BINARY)                                                         \
    X(SNAKE_BETA, snake_beta_tile, TERNARY)                                                        \
    /* Arithmetic */                                                                               \
    X(NEGATIVE, negative_tile, UNARY)                                                              \
    X(ABS, abs_tile, UNARY)                                                                        \
    X(SIGN, sign_tile, UNARY)                                                                      \
    X(SIGNBIT, signbit_tile, UNARY)                                                                \
    X(CEIL, ceil_tile, UNARY)                                                                      \
    X(FLOOR, floor_tile, UNARY)                                                                    \
    X(TRUNC, trunc_tile, UNARY)                                                                    \
    X(FRAC, frac_tile, UNARY)                                                                      \
    X(ROUND, round_tile, UNARY)                                                                    \
    X(ADD_UNARY, add_unary_tile, UNARY)                                                            \
    X(SUB_UNARY, sub_unary_tile, UNARY)                                                            \
    X(MUL_UNARY, mul_unary_tile, UNARY)                                                            \
    X(RSUB_UNARY, rsub_unary_tile, UNARY)                                                          \
    X(FMOD, fmod_tile, UNARY)                                                                      \
    X(REMAINDER, remainder_tile, UNARY)                                                            \
    X(UNARY_MAX, unary_max_tile, UNARY)                                                            \
    X(UNARY_MIN, unary_min_tile, UNARY)                                                            \
    X(CLAMP, clamp_tile, UNARY)                                                                    \
    X(ALT_COMPLEX_ROTATE90, alt_complex_rotate90_tile, UNARY)                                      \
    X(ADD_BINARY, add_binary_tile, BINARY)                                                         \
    X(SUB_BINARY, sub_binary_tile, BINARY)                                                         \
    X(RSUB_BINARY, rsub_binary_tile, BINARY)                                                       \
    X(MUL_BINARY, mul_binary_tile, BINARY)                                                         \
    X(DIV_BINARY, div_binary_tile, BINARY)                                                         \
    X(POWER_BINARY, power_binary_tile, BINARY)                                                     \
    X(FMOD_BINARY, fmod_binary_tile, BINARY)                                                       \
    X(REMAINDER_BINARY, remainder_binary_tile, BINARY)                                             \
    X(ATAN2_BINARY, atan2_binary_tile, BINARY)                                                     \
    X(XLOGY_BINARY, xlogy_binary_tile, BINARY)                                                     \
    X(BINARY_MAX, binary_max_tile, BINARY)                                                         \
    X(BINARY_MIN, binary_min_tile, BINARY)                                                         \
    X(ADDCMUL, addcmul_tile, TERNARY)                                                              \
    X(ADDCDIV, addcdiv_tile, TERNARY)                                                              \
    X(LERP, lerp_tile, TERNARY)                                                                    \
    /* Comparisons */                                                                              \
    X(EQZ, eqz_tile, UNARY)                                                                        \
    X(NEZ, nez_tile, UNARY)                                                                        \
    X(LTZ, ltz_tile, UNARY)                                                                        \
    X(LEZ, lez_tile, UNARY)                                                                        \
    X(GTZ, gtz_tile, UNARY)                                                                        \
    X(GEZ, gez_tile, UNARY)                                                                        \
    X(UNARY_EQ, unary_eq_tile, UNARY)                                                              \
    X(UNARY_NE, unary_ne_tile, UNARY)                                                              \
    X(UNARY_LT, unary_lt_tile, UNARY)                                                              \
    X(UNARY_LE, unary_le_tile, UNARY)                                                              \
    X(UNARY_GT, unary_gt_tile, UNARY)                                                              \
    X(UNARY_GE, unary_ge_tile, UNARY)                                                              \
    X(ISINF, isinf_tile, UNARY)                                                                    \
    X(ISPOSINF, isposinf_tile, UNARY)                                                              \
    X(ISNEGINF, isneginf_tile, UNARY)                                                              \
    X(ISNAN, isnan_tile, UNARY)                                                                    \
    X(ISFINITE, isfinite_tile, UNARY)                                                              \
    X(LOGICAL_NOT, logical_not_tile, UNARY)                                                        \
    X(EQ_BINARY, eq_binary_tile, BINARY)                                                           \
    X(NE_BINARY, ne_binary_tile, BINARY)                                                           \
    X(LT_BINARY, lt_binary_tile, BINARY)                                                           \
    X(LE_BINARY, le_binary_tile, BINARY)                                                           \
    X(GT_BINARY, gt_binary_tile, BINARY)                                                           \
    X(GE_BINARY, ge_binary_tile, BINARY)                                                           \
    X(ISCLOSE_BINARY, isclose_binary_tile, BINARY)                                                 \
    /* Moves */                                                                                    \
    X(IDENTITY, identity_tile, UNARY)                                                              \
    X(FILL, fill_tile, FILL)                                                                       \
    X(FILL_INT, fill_tile_int, FILL)                                                               \
    X(COPY, copy_dest_values, COPY)                                                                \
    X(MASK, mask_tile, BINARY)                                                                     \
    X(MASK_POSINF, mask_posinf_tile, BINARY)                                                       \
    X(WHERE, where_tile, TERNARY)                                                                  \
    /* Integers */                                                                                 \
    X(NEGATIVE_INT, negative_tile_int32, UNARY)                                                    \
    X(ABS_INT, abs_tile_int32, UNARY)                                                              \
    X(SIGNBIT_INT, signbit_tile_int32, UNARY)                                                      \
    X(ADD_UNARY_INT, add_unary_tile_int32, UNARY)                                                  \
    X(SUB_UNARY_INT, sub_unary_tile_int32, UNARY)                                                  \
    X(RSUB_UNARY_INT, rsub_unary_int32_tile, UNARY)                                                \
    X(UNARY_MAX_INT, unary_max_int32_tile, UNARY)                                                  \
    X(UNARY_MIN_INT, unary_min_int32_tile, UNARY)                                                  \
    X(CLAMP_INT, clamp_tile_int32, UNARY)                                                          \
    X(RELU_MIN_INT, relu_min_tile_int32, UNARY)                                                    \
    X(RELU_MAX_INT, relu_max_tile_int32, UNARY)                                                    \
    X(LOGICAL_NOT_INT, logical_not_tile, UNARY)                                                    \
    X(EQZ_UINT, eqz_tile_uint32, UNARY)                                                            \
    X(NEZ_UINT, nez_tile_uint32, UNARY)                                                            \
    X(LTZ_INT, ltz_tile_int32, UNARY)                                                              \
    X(GEZ_INT, gez_tile_int32, UNARY)                                                              \
    X(UNARY_EQ_INT, unary_eq_tile_int32, UNARY)                                                    \
    X(UNARY_NE_INT, unary_ne_tile_int32, UNARY)                                                    \
    X(UNARY_LT_INT, unary_lt_tile_int32, UNARY)                                                    \
    X(UNARY_LE_INT, unary_le_tile_int32, UNARY)                                                    \
    X(UNARY_GT_INT, unary_gt_tile_int32, UNARY)                                                    \
    X(UNARY_GE_INT, unary_ge_tile_int32, UNARY)                                                    \
    X(BITWISE_NOT, bitwise_not_tile, UNARY)                                                        \
    X(BITWISE_AND, bitwise_and_tile, UNARY)                                                        \
    X(BITWISE_OR, bitwise_or_tile, UNARY)                                                          \
    X(BITWISE_XOR, bitwise_xor_tile, UNARY)                                                        \
    X(LEFT_SHIFT, left_shift_tile, UNARY)                                                          \
    X(RIGHT_SHIFT, right_shift_tile, UNARY)                                                        \
    X(ADD_NEXT_INT, sfpu_add_int, BINARY)                                                          \
    X(MASK_INT, mask_tile, BINARY)                                                                 \
    X(ADD_INT, add_int_tile, BINARY)                                                               \
    X(SUB_INT, sub_int_tile, BINARY)                                                               \
    X(RSUB_INT, rsub_int_tile, BINARY)                                                             \
    X(MUL_INT, mul_int_tile, BINARY)                                                               \
    X(DIV_INT32, div_int32_tile, BINARY)                                                           \
    X(DIV_INT32_FLOOR, div_int32_floor_tile, BINARY)                                               \
    X(DIV_INT32_TRUNC, div_int32_trunc_tile, BINARY)                                               \
    X(FMOD_INT32, fmod_int32_tile, BINARY)                                                         \
    X(REMAINDER_INT32, remainder_int32_tile, BINARY)                                               \
    X(GCD, gcd_tile, BINARY)                                                                       \
    X(LCM, lcm_tile, BINARY)                                                                       \
    X(BINARY_MAX_INT, binary_max_int32_tile, BINARY)                                               \
    X(BINARY_MIN_INT, binary_min_int32_tile, BINARY)                                               \
    X(LT_INT, lt_int_tile, BINARY)                                                                 \
    X(LE_INT, le_int_tile, BINARY)                                                                 \
    X(GT_INT, gt_int_tile, BINARY)                                                                 \
    X(GE_INT, ge_int_tile, BINARY)                                                                 \
    X(BITWISE_AND_BINARY, bitwise_and_binary_tile, BINARY)                                         \
    X(BITWISE_OR_BINARY, bitwise_or_binary_tile, BINARY)                                           \
    X(BITWISE_XOR_BINARY, bitwise_xor_binary_tile, BINARY)                                         \
    X(BINARY_LEFT_SHIFT, binary_left_shift_tile, BINARY)                                           \
    X(BINARY_RIGHT_SHIFT, binary_right_shift_tile, BINARY)                                         \
    X(BINARY_LOGICAL_RIGHT_SHIFT, binary_logical_right_shift_tile, BINARY)                         \
    /* Conversions */                                                                              \
    X(FLOAT_TO_BFLOAT16, typecast_tile, UNARY)                                                     \
    X(FLOAT_TO_INT32, typecast_tile, UNARY)                                                        \
    X(FLOAT_TO_UINT32, typecast_tile, UNARY)                                                       \
    X(FLOAT_TO_UINT16, typecast_tile, UNARY)                                                       \
    X(FLOAT_TO_UINT8, typecast_tile, UNARY)                                                        \
    X(INT32_TO_FLOAT, typecast_tile, UNARY)                                                        \
    X(INT32_TO_UINT16, typecast_tile, UNARY)                                                       \
    X(UINT32_TO_FLOAT, typecast_tile, UNARY)                                                       \
    X(UINT32_TO_UINT16, typecast_tile, UNARY)                                                      \
    X(UINT16_TO_FLOAT, typecast_tile, UNARY)                                                       \
    X(UINT16_TO_UINT32, typecast_tile, UNARY)                                                      \
    X(INTEGER_TO_UINT8, typecast_tile, UNARY)                                                      \
    X(QUANT, quant_tile, BINARY)                                                                   \
    X(REQUANT, requant_tile, BINARY)                                                               \
    X(DEQUANT, dequant_tile, BINARY)                                                               \
    /* Across a tile */                                                                            \
    X(CUMSUM, cumsum_tile, UNARY)                                                                  \
    X(SUM_INT_COLUMNS, sfpu_sum_int_col, UNARY)                                                    \
    X(SUM_INT_ROWS, sfpu_sum_int_row, UNARY)                                                       \
    X(SUM_COLUMNS, sfpu_reduce, UNARY)                                                             \
    X(AVERAGE_COLUMNS, sfpu_reduce, UNARY)                                                         \
    X(MAX_COLUMNS, sfpu_reduce, UNARY)                                                             \
    X(MIN_COLUMNS, sfpu_reduce, UNARY)                                                             \
    X(SUM_ROWS, sfpu_reduce, BLOCK)                                                                \
    X(MAX_ROWS, sfpu_reduce, BLOCK)                                                                \
    X(ADD_TOP_ROW, sfpu_add_top_row, BINARY)                                                       \
    X(BROADCAST_COLUMN, sfpu_bcast, UPDATE)                                                        \
    X(BROADCAST_ROW, sfpu_bcast, UPDATE)                                                           \
    X(ADD_ROW, reshuffle_rows_tile, UPDATE)                                                        \
    X(EMA, ema_tile, COPY)                                                                         \
    X(EMA_WEIGHTS, ema_tile, NONE)                                                                 \
    X(EMA_CLEAR, ema_clear_previous_output, NONE)                                                  \
    /* Random numbers */                                                                           \
    X(SEED, rand_tile, NONE)                                                                       \
    X(RAND, rand_tile, FILL)                                                                       \
    X(DROPOUT, dropout_tile, UNARY)                                                                \
    /* Welford's mean and variance */                                                              \
    X(WELFORD_CLEAR, welford_clear, NONE)                                                          \
    X(WELFORD_RECIPROCAL, welford_update, NONE)                                                    \
    X(WELFORD_UPDATE, welford_update, READ)                                                        \
    X(WELFORD_RESTORE, welford_restore_state, READ_TWO)                                            \
    X(WELFORD_SAVE, welford_save_state, WRITE_TWO)                                                 \
    X(WELFORD_TO_ROW, welford_finalize_to_row, WRITE_TWO)                                          \
    X(WELFORD_TO_FACE, welford_finalize_to_face, WRITE_TWO)                                        \
    /* Sorting */                                                                                  \
    X(TOPK_SORT, topk_local_sort, FOUR)                                                            \
    X(TOPK_MERGE, topk_merge, FOUR)                                                                \
    X(TOPK_REBUILD, topk_rebuild, FOUR)                                                            \
    /* Not the SFPU's, but their inits overwrite its state */                                      \
    X(MATMUL, matmul_tiles, NONE)                                                                  \
    X(TRANSPOSE_DST, transpose_wh_tile, NONE)

#define CRADLE_SFPU_ENUMERATOR(name, call, shape) CRADLE_SFPU_##name,
enum cradle_sfpu_function { CRADLE_SFPU_FUNCTIONS(CRADLE_SFPU_ENUMERATOR) CRADLE_SFPU_COUNT };

/* The faces at which a function starts, with the values of upstream's VectorMode. */
enum cradle_sfpu_faces {
    CRADLE_SFPU_FIRST_FACE = 0, /* as is any value that is not listed */
    CRADLE_SFPU_UPPER_FACES = 1,
    CRADLE_SFPU_LEFT_FACES = 2,
    CRADLE_SFPU_ALL_FACES = 4,
};

/* What CRADLE_SFPU_BROADCAST_COLUMN and CRADLE_SFPU_BROADCAST_ROW do: their parameter. */
enum cradle_sfpu_operator { CRADLE_SFPU_PLUS, CRADLE_SFPU_MINUS, CRADLE_SFPU_TIMES };

/* A vector is 4 rows of a face by 8 alternate columns, the even ones first. */
#define CRADLE_SFPU_FACE_VECTORS 8

/* A tile has room for so many of Welford's states. */
#define CRADLE_SFPU_WELFORD_GROUPS 16

/* The fields of `op`, above its kind. */
#define CRADLE_SFPU_FUNCTION_SHIFT 8 /* 8 bits */
#define CRADLE_SFPU_FACES_SHIFT 16   /* 8 bits */
#define CRADLE_SFPU_VECTORS_SHIFT 24 /* how many it does from the start of each of those faces */
#define CRADLE_SFPU_MAX_VECTORS 63U
#define CRADLE_SFPU_APPROXIMATE (1U << 30)
#define CRADLE_SFPU_VARIANT (1U << 31) /* each function's own: see host/tensix/sfpu/ */
