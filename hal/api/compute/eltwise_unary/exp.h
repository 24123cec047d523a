// The exponential. Its template arguments have had two forms, and both are accepted:
//
//   exp_tile_init<approx, scale, clamping>    exp_tile<approx, scale_en, clamping, iterations>
//   exp_tile_init<approx, fast, scale, clamping>
//   exp_tile<approx, fast, scale_en, skip_positive_check, clamping, iterations>
//
// The fast approximation takes its scale from the init, and any other mode from the call.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

enum class InputClamping : uint8_t { None, ClampToNegative };

template <bool approx, InputClamping clamping, int iterations = 8>
CRADLE_INLINE constexpr uint32_t cradle_exp_op(int vector_mode = VectorMode::RC) {
    static_assert(iterations > 0 && iterations <= CRADLE_SFPU_MAX_VECTORS);
    constexpr bool unclamped = clamping == InputClamping::None;
    static_assert(!(approx && unclamped) || iterations == 8 || iterations == 32,
                  "the unclamped approximation does 8 or 32 iterations");
    // The clamped approximation always does one face.
    const int given = iterations;
    return CRADLE_SFPU_OP(EXP, approx, unclamped, vector_mode,
                          approx && !unclamped ? CRADLE_SFPU_FACE_VECTORS : given);
}

#define CRADLE_ONE 0x3F800000U

// The two forms differ in the type of an init's second argument, and of a call's third.
// clang-format off
#define CRADLE_DEFINE_EXP(THREAD, call)                                                            \
    template <bool approx = false, auto scale = CRADLE_ONE,                                        \
              InputClamping clamping = InputClamping::ClampToNegative>                             \
        requires(!std::is_same_v<decltype(scale), bool>)                                           \
    CRADLE_INLINE void call##_init() {                                                             \
        THREAD(CRADLE_SFPU_POST_INIT((cradle_exp_op<approx, clamping>()), scale));                 \
    }                                                                                              \
    template <bool approx, auto fast, uint32_t scale = CRADLE_ONE,                                 \
              InputClamping clamping = InputClamping::ClampToNegative>                             \
        requires(std::is_same_v<decltype(fast), bool>)                                             \
    CRADLE_INLINE void call##_init() {                                                             \
        call##_init<approx, fast ? scale : CRADLE_ONE, clamping>();                                \
    }                                                                                              \
    template <bool approx = false, bool scale_en = false,                                          \
              InputClamping clamping = InputClamping::ClampToNegative, int iterations = 8>         \
    CRADLE_INLINE void call(uint32_t idst, int vector_mode = VectorMode::RC,                       \
                            uint16_t scale = p_sfpu::kCONST_1_FP16B) {                             \
        THREAD(CRADLE_SFPU_POST((cradle_exp_op<approx, clamping, iterations>(vector_mode)), idst,  \
                                scale_en && !approx ? uint32_t{scale} << 16 : CRADLE_ONE));        \
    }                                                                                              \
    template <bool approx, bool fast, bool scale_en, bool skip_positive_check = false,             \
              InputClamping clamping = InputClamping::ClampToNegative, int iterations = 8>         \
    CRADLE_INLINE void call(uint32_t idst, int vector_mode = VectorMode::RC,                       \
                            uint16_t scale = p_sfpu::kCONST_1_FP16B) {                             \
        THREAD(CRADLE_SFPU_POST((cradle_exp_op<approx, clamping, iterations>(vector_mode)), idst,  \
                                scale_en && !(approx && fast) ? uint32_t{scale} << 16              \
                                                              : CRADLE_ONE));                      \
    }
// clang-format on

CRADLE_DEFINE_EXP(MATH, exp_tile)
CRADLE_DEFINE_EXP(PACK, exp_packthread_tile)

#undef CRADLE_DEFINE_EXP
#undef CRADLE_ONE

} // namespace ckernel
