// How the SFPU's API posts its commands. abi/sfpu.h has their fields, and docs/sfpu.md the
// functions. A parameter that is a float travels as its bits, as it does upstream.
#pragma once

#include "abi/sfpu.h"
#include "api/compute/common.h"
#include "cradle/compute/command.h"
#include "cradle/refusal.h"

namespace cradle {

// It converts to int, which older kernels pass, and yet its short names stay out of their way.
namespace vector_modes {
enum VectorMode : uint8_t {
    None = CRADLE_SFPU_FIRST_FACE,
    R = CRADLE_SFPU_UPPER_FACES,
    C = CRADLE_SFPU_LEFT_FACES,
    RC = CRADLE_SFPU_ALL_FACES,
    RC_custom = 6,
    Invalid = 0xFF,
};
}

// An `op` without its kind.
CRADLE_INLINE constexpr uint32_t sfpu_op(cradle_sfpu_function function, bool approximate,
                                         bool variant = false, int faces = CRADLE_SFPU_ALL_FACES,
                                         uint32_t vectors = CRADLE_SFPU_FACE_VECTORS) {
    return function << CRADLE_SFPU_FUNCTION_SHIFT | (faces & 0xFF) << CRADLE_SFPU_FACES_SHIFT |
           vectors << CRADLE_SFPU_VECTORS_SHIFT | (approximate ? CRADLE_SFPU_APPROXIMATE : 0) |
           (variant ? CRADLE_SFPU_VARIANT : 0);
}

template <DataFormat Format>
constexpr bool sfpu_integer =
    Format == DataFormat::Int32 || Format == DataFormat::UInt32 || Format == DataFormat::UInt16;

template <DataFormat Format>
consteval uint32_t sfpu_integer_op(cradle_sfpu_function function, bool variant) {
    static_assert(sfpu_integer<Format>, "the format must be Int32, UInt32 or UInt16");
    return sfpu_op(function, APPROX, variant);
}

} // namespace cradle

namespace ckernel {

using cradle::vector_modes::VectorMode;

enum class RoundingMode : uint8_t { None, Trunc, Floor };
enum class DataLayout { TILE, ROW_MAJOR };

struct p_sfpu {
    static constexpr uint32_t LREG0 = 0, LREG1 = 1, LREG2 = 2, LREG3 = 3, LREG4 = 4, LREG5 = 5;
    static constexpr uint32_t LREG6 = 6, LREG7 = 7, LREG11 = 11, LREG12 = 12, LREG13 = 13;
    static constexpr uint32_t LREG14 = 14, LCONST_0_8373 = 8, LCONST_0 = 9, LCONST_1 = 10;
    static constexpr uint32_t LCONST_neg1 = 11, LTILEID = 15;
    static constexpr uint32_t kCONST_1_FP16B = 0x3F80, kCONST_1_FP16A = 0x3C00, kCONST_0 = 0;
};

} // namespace ckernel

// Each macro pastes `function` itself. Passed on to another, it would first be expanded, and
// kernels have defines such as CLAMP.

// (function, approximate, variant, faces, vectors), of which the last three may be left out.
#define CRADLE_SFPU_OP(function, ...) cradle::sfpu_op(CRADLE_SFPU_##function, __VA_ARGS__)

// (op, words...), to go inside MATH() or PACK().
#define CRADLE_SFPU_POST(op, ...) cradle::command(CRADLE_COMMAND_SFPU | (op), __VA_ARGS__)
#define CRADLE_SFPU_POST_INIT(op, ...)                                                             \
    cradle::command(CRADLE_COMMAND_SFPU_INIT | (op)__VA_OPT__(, ) __VA_ARGS__)

// (function, words...), from the maths thread, for a function with no options.
#define CRADLE_SFPU(function, ...) CRADLE_SFPU_OF(CRADLE_SFPU_##function, __VA_ARGS__)
#define CRADLE_SFPU_OF(enumerator, ...)                                                            \
    MATH(CRADLE_SFPU_POST(cradle::sfpu_op(enumerator, APPROX), __VA_ARGS__))

// The rest define the calls whose signatures are the commonest.

#define CRADLE_SFPU_DEFINE_INIT(call, function)                                                    \
    CRADLE_SFPU_DEFINE_INIT_OF(call, CRADLE_SFPU_##function)
#define CRADLE_SFPU_DEFINE_INIT_OF(call, enumerator)                                               \
    CRADLE_INLINE void call() {                                                                    \
        MATH(CRADLE_SFPU_POST_INIT(cradle::sfpu_op(enumerator, APPROX)));                          \
    }

// call() and call_init().
#define CRADLE_SFPU_DEFINE_UNARY(call, function)                                                   \
    CRADLE_SFPU_DEFINE_INIT_OF(call##_init, CRADLE_SFPU_##function)                                \
    CRADLE_INLINE void call(uint32_t idst) {                                                       \
        CRADLE_SFPU_OF(CRADLE_SFPU_##function, idst);                                              \
    }

#define CRADLE_SFPU_DEFINE_WITH_SCALAR(call, function)                                             \
    CRADLE_SFPU_DEFINE_INIT_OF(call##_init, CRADLE_SFPU_##function)                                \
    CRADLE_INLINE void call(uint32_t idst, uint32_t scalar) {                                      \
        CRADLE_SFPU_OF(CRADLE_SFPU_##function, idst, scalar);                                      \
    }

#define CRADLE_SFPU_DEFINE_BINARY(call, function)                                                  \
    CRADLE_SFPU_DEFINE_INIT_OF(call##_init, CRADLE_SFPU_##function)                                \
    CRADLE_INLINE void call(uint32_t idst0, uint32_t idst1, uint32_t odst) {                       \
        CRADLE_SFPU_OF(CRADLE_SFPU_##function, idst0, idst1, odst);                                \
    }

// A call and its init, on either thread, whose template argument chooses the approximate mode.
#define CRADLE_SFPU_DEFINE_WITH_MODE(THREAD, call, init, function, by_default)                     \
    template <bool fast_and_approx = by_default>                                                   \
    CRADLE_INLINE void init() {                                                                    \
        THREAD(CRADLE_SFPU_POST_INIT(cradle::sfpu_op(CRADLE_SFPU_##function, fast_and_approx)));   \
    }                                                                                              \
    template <bool fast_and_approx = by_default>                                                   \
    CRADLE_INLINE void call(uint32_t idst) {                                                       \
        THREAD(CRADLE_SFPU_POST(cradle::sfpu_op(CRADLE_SFPU_##function, fast_and_approx), idst));  \
    }

// call<format>(), for two tiles of integers. The function's variant is for the formats that pass
// `test`.
#define CRADLE_SFPU_DEFINE_INTEGER(call, function, test)                                           \
    template <DataFormat format>                                                                   \
    CRADLE_INLINE void call(uint32_t idst0, uint32_t idst1, uint32_t odst) {                       \
        MATH(CRADLE_SFPU_POST(cradle::sfpu_integer_op<format>(CRADLE_SFPU_##function, test),       \
                              idst0, idst1, odst));                                                \
    }
