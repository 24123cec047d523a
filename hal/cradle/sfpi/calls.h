// How a kernel calls an SFPU function of its own: the inits, and the loop over a tile's faces.
#pragma once

#include "cradle/sfpi/instructions.h"
#include "llk_sfpu_types.h"

#define ADDR_MOD_SET_Base_ADDR32 CRADLE_MODE_BASE_REGISTER
#ifndef LLK_ASSERT
#define LLK_ASSERT(condition, message) static_cast<void>(sizeof(condition))
#endif

inline constexpr uint32_t DEST_REGISTER_FULL_SIZE = 1024, DEST_REGISTER_HALF_SIZE = 512;

namespace ckernel {

enum DstTileShape { Tile32x32, Tile32x16, Tile16x16 };
enum UnpackDestination { SrcRegs, DestReg };

CRADLE_INLINE uint32_t get_dest_buffer_base() {
    return CRADLE_OWN_HALF;
}

template <DstSync sync, bool is_32_bit, DstTileShape shape>
constexpr uint32_t get_dest_max_tiles() {
    return (sync == DstSync::SyncFull ? 16 : 8) >> is_32_bit << shape;
}

namespace math {

template <DstTileShape shape, UnpackDestination = SrcRegs>
CRADLE_INLINE void set_dst_write_addr(uint32_t index) {
    // A larger index would wrap round, where it is to be reported.
    uint32_t row = std::min(index, uint32_t{(CRADLE_OWN_HALF >> (6 - shape)) - 1}) << (6 - shape);
    TT_SETC16(DEST_TARGET_REG_CFG_MATH_Offset_ADDR32, get_dest_buffer_base() + row);
}

CRADLE_INLINE void reset_counters(uint32_t which) {
    TTI_SETRWC(p_setrwc::CLR_NONE, 0, 0, 0, 0, which);
}

CRADLE_INLINE void clear_dst_reg_addr() {
    reset_counters(p_setrwc::SET_D);
}

template <uint32_t rows = 8>
CRADLE_INLINE void inc_dst_addr() {
    TTI_SETRWC(p_setrwc::CLR_NONE, p_setrwc::CR_D, rows, 0, 0, p_setrwc::SET_D);
}

// Only Wormhole heeds it.
CRADLE_INLINE void set_addr_mod_base() {
    TTI_SETC16(ADDR_MOD_SET_Base_ADDR32, 1);
}

CRADLE_INLINE void clear_addr_mod_base() {
    TTI_SETC16(ADDR_MOD_SET_Base_ADDR32, 0);
}

} // namespace math

} // namespace ckernel

CRADLE_INLINE void _llk_math_eltwise_sfpu_start_(uint32_t dst_index) {
    ckernel::math::set_dst_write_addr<ckernel::Tile32x32>(dst_index);
    ckernel::math::set_addr_mod_base();
}

CRADLE_INLINE void _llk_math_eltwise_sfpu_done_() {
    ckernel::math::clear_dst_reg_addr();
    ckernel::math::clear_addr_mod_base();
    cradle::issue(CRADLE_FUNCTION_DONE);
}

CRADLE_INLINE void _llk_math_eltwise_sfpu_done_with_addrmod_reset_() {
    _llk_math_eltwise_sfpu_done_();
}

CRADLE_INLINE void _llk_math_eltwise_sfpu_inc_dst_face_addr_() {
    ckernel::math::inc_dst_addr();
    ckernel::math::inc_dst_addr();
}

namespace cradle {

// It is a loop, so that the function is compiled once.
CRADLE_INLINE void on_faces(auto &&function, uint32_t dst_index, int faces, auto &&...arguments) {
    bool is_left = faces == CRADLE_SFPU_LEFT_FACES, is_upper = faces == CRADLE_SFPU_UPPER_FACES;
    unsigned count = faces == CRADLE_SFPU_ALL_FACES ? 4 : is_left || is_upper ? 2 : 1;
    _llk_math_eltwise_sfpu_start_(dst_index);
#pragma GCC unroll 1
    for (unsigned face = 0; face < count; face++) {
        function(arguments...);
        _llk_math_eltwise_sfpu_inc_dst_face_addr_();
        if (is_left)
            _llk_math_eltwise_sfpu_inc_dst_face_addr_();
    }
    _llk_math_eltwise_sfpu_done_();
}

// The rows by which address mode 6 moves on, or 0 if that function's init leaves the mode alone.
constexpr int16_t step_of(SfpuType function) {
    using enum SfpuType;
    // clang-format off
    constexpr SfpuType BY_VECTORS[] = {
#ifdef ARCH_BLACKHOLE
        reciprocal,
#endif
        typecast, signbit, where, mul_int32, mul_uint16,
        unary_max, unary_max_int32, unary_max_uint32, unary_min, unary_min_int32, unary_min_uint32,
        max, max_int32, max_uint32, min, min_int32, min_uint32,
        equal_zero, not_equal_zero, less_than_zero, less_than_equal_zero, greater_than_zero,
        greater_than_equal_zero, eq, ne, lt, le, gt, ge, lt_int, le_int, gt_int, ge_int};
    // clang-format on
    if (function == topk_local_sort)
        return 32;
    for (SfpuType listed : BY_VECTORS) {
        if (listed == function)
            return 2;
    }
    return 0;
}

template <SfpuType function>
CRADLE_INLINE void start_sfpu() {
    TTI_SFPCONFIG(0, 15, 1);
    ckernel::addr_mod_t{}.set(ckernel::ADDR_MOD_7);
    if constexpr (constexpr int16_t step = step_of(function); step != 0)
        ckernel::addr_mod_t{.dest = {.incr = step}}.set(ckernel::ADDR_MOD_6);
    ckernel::math::reset_counters(ckernel::p_setrwc::SET_ABD_F);
}

} // namespace cradle

// Each has a name with underscores round it, and one without.
#define CRADLE_SFPU_CALLS(before, after)                                                           \
    template <bool = false>                                                                        \
    CRADLE_INLINE void before##llk_math_eltwise_unary_sfpu_params##after(                          \
        auto &&function, uint32_t dst_index, int faces = CRADLE_SFPU_ALL_FACES,                    \
        auto &&...arguments) {                                                                     \
        cradle::on_faces(function, dst_index, faces, arguments...);                                \
    }                                                                                              \
    template <bool = false>                                                                        \
    CRADLE_INLINE void before##llk_math_eltwise_binary_sfpu_params##after(                         \
        auto &&function, uint32_t in0, uint32_t in1, uint32_t out,                                 \
        int faces = CRADLE_SFPU_ALL_FACES, auto &&...arguments) {                                  \
        cradle::on_faces(function, 0, faces, in0, in1, out, arguments...);                         \
    }                                                                                              \
    template <bool = false>                                                                        \
    CRADLE_INLINE void before##llk_math_eltwise_ternary_sfpu_params##after(                        \
        auto &&function, uint32_t in0, uint32_t in1, uint32_t in2, uint32_t out,                   \
        int faces = CRADLE_SFPU_ALL_FACES, auto &&...arguments) {                                  \
        cradle::on_faces(function, 0, faces, in0, in1, in2, out, arguments...);                    \
    }                                                                                              \
    CRADLE_SFPU_INIT(before##llk_math_eltwise_unary_sfpu_init##after)                              \
    CRADLE_SFPU_INIT(before##llk_math_eltwise_binary_sfpu_init##after)                             \
    CRADLE_SFPU_INIT(before##llk_math_eltwise_ternary_sfpu_init##after)

#define CRADLE_SFPU_INIT(name)                                                                     \
    template <SfpuType function, bool = false>                                                     \
    CRADLE_INLINE void name() {                                                                    \
        cradle::start_sfpu<function>();                                                            \
    }                                                                                              \
    template <SfpuType function, bool = false>                                                     \
    CRADLE_INLINE void name(auto &&init, auto &&...arguments) {                                    \
        cradle::start_sfpu<function>();                                                            \
        init(arguments...);                                                                        \
    }

CRADLE_SFPU_CALLS(_, _)

namespace ckernel {
CRADLE_SFPU_CALLS(, )
}

#undef CRADLE_SFPU_INIT
#undef CRADLE_SFPU_CALLS

// The macros take a function of ckernel::sfpu, and its template arguments in parentheses. The model
// checks the indices, so DST's configuration goes unused.
#define CRADLE_LISTED(...) __VA_ARGS__

namespace cradle {

// Upstream's functions are compiled here without load macros. With them, as on a card, the
// unclamped exponential sets ADDR_MOD_7 for itself and leaves a step in it, which spoils any other
// SFPU code until an init. One of these lasts as long as the call, and has that effect.
template <bool approximate, bool, bool = false, int = 8, bool clamps = true>
struct ExponentialScope {
    CRADLE_INLINE static void set_step(int16_t step) {
        if constexpr (approximate && !clamps)
            ckernel::addr_mod_t{.dest = {.incr = step}}.set(ckernel::ADDR_MOD_7);
    }
    CRADLE_INLINE ExponentialScope() { set_step(0); }
    CRADLE_INLINE ~ExponentialScope() { set_step(2); }
};

} // namespace cradle

// CRADLE_SCOPE(function, parameters) is what follows the comma in that function's macro, if any.
#define CRADLE_SCOPE_calculate_exponential(...) , (::cradle::ExponentialScope<__VA_ARGS__>())
#define CRADLE_SECOND(first, second, ...) second
#define CRADLE_SECOND_OF(...) CRADLE_SECOND(__VA_ARGS__)
#define CRADLE_SCOPE(function, parameters)                                                         \
    CRADLE_SECOND_OF(CRADLE_SCOPE_##function parameters, void(), )

#define SFPU_UNARY_CALL_NO_TEMPLATE_ARGS(sync, is_32_bit, function, ...)                           \
    _llk_math_eltwise_unary_sfpu_params_(::ckernel::sfpu::function, __VA_ARGS__)
#define SFPU_UNARY_CALL(sync, is_32_bit, function, parameters, ...)                                \
    (CRADLE_SCOPE(function, parameters),                                                           \
     _llk_math_eltwise_unary_sfpu_params_(::ckernel::sfpu::function<CRADLE_LISTED parameters>,     \
                                          __VA_ARGS__))
#define SFPU_BINARY_CALL_NO_TEMPLATE_ARGS(sync, is_32_bit, function, ...)                          \
    _llk_math_eltwise_binary_sfpu_params_(::ckernel::sfpu::function, __VA_ARGS__)
#define SFPU_BINARY_CALL(sync, is_32_bit, function, parameters, ...)                               \
    _llk_math_eltwise_binary_sfpu_params_(::ckernel::sfpu::function<CRADLE_LISTED parameters>,     \
                                          __VA_ARGS__)
#define SFPU_TERNARY_CALL_NO_TEMPLATE_ARGS(sync, is_32_bit, function, ...)                         \
    _llk_math_eltwise_ternary_sfpu_params_(::ckernel::sfpu::function, __VA_ARGS__)
#define SFPU_TERNARY_CALL(sync, is_32_bit, function, parameters, ...)                              \
    _llk_math_eltwise_ternary_sfpu_params_(::ckernel::sfpu::function<CRADLE_LISTED parameters>,    \
                                           __VA_ARGS__)

#define SFPU_UNARY_INIT(type) ::cradle::start_sfpu<::SfpuType::type>()
#define SFPU_UNARY_INIT_FN_NO_ARGS(type, init) (SFPU_UNARY_INIT(type), init())
#define SFPU_UNARY_INIT_FN(type, init, parameters, ...)                                            \
    (SFPU_UNARY_INIT(type), init<CRADLE_LISTED parameters>(__VA_ARGS__))
#define SFPU_UNARY_INIT_FN_ARGS SFPU_UNARY_INIT_FN
#define SFPU_BINARY_INIT SFPU_UNARY_INIT
#define SFPU_BINARY_INIT_FN SFPU_UNARY_INIT_FN
#define SFPU_BINARY_INIT_FN_ARGS SFPU_UNARY_INIT_FN_ARGS
#define SFPU_BINARY_INIT_FN_NO_ARGS SFPU_UNARY_INIT_FN_NO_ARGS
#define SFPU_TERNARY_INIT SFPU_UNARY_INIT
#define SFPU_TERNARY_INIT_FN SFPU_UNARY_INIT_FN
#define SFPU_TERNARY_INIT_FN_ARGS SFPU_UNARY_INIT_FN_ARGS
#define SFPU_TERNARY_INIT_FN_NO_ARGS SFPU_UNARY_INIT_FN_NO_ARGS
