// What else upstream's SFPU functions take from its library.
#pragma once

#include "cradle/sfpi/instructions.h"

namespace ckernel {

enum SortDir : bool { ArgMax, ArgMin };
enum class ActivationType { Celu, Elu, Gelu, Hardtanh, Hardsigmoid };

// clang-format off
enum class BinaryOp : uint8_t {
    ADD, SUB, MUL, DIV, RSUB, POW, XLOGY, RSHFT, LSHFT, LOGICAL_RSHFT, ADD_TOP_ROW,
    LT, GT, LE, GE, EQ, NE,
};
// clang-format on

template <typename Enum>
constexpr auto to_underlying(Enum value) {
    return static_cast<std::underlying_type_t<Enum>>(value);
}

template <DataFormat format, bool is_32_bit = false>
constexpr InstrModLoadStore GetSfpLoadStoreInstrMod() {
    using enum DataFormat;
    using Mode = InstrModLoadStore;
    if (format == Float32 || format == Tf32 ||
        (is_32_bit && (format == Float16 || format == Float16_b)))
        return Mode::FP32;
    if (format == Int32 || format == UInt32 || (is_32_bit && format == UInt16))
        return Mode::INT32;
    return format == Float16                   ? Mode::FP16A
           : format == Float16_b               ? Mode::FP16B
           : format == UInt16                  ? Mode::LO16
           : format == Int8 || format == UInt8 ? Mode::INT8
                                               : Mode::DEFAULT;
}

constexpr bool is_valid_instruction_mode(InstrModLoadStore mode) {
    using enum InstrModLoadStore;
    return mode == INT32 || mode == INT32_2S_COMP || mode == LO16;
}

// The result is in `source`, and has its sign.
CRADLE_INLINE void apply_sign_magnitude_conversion(uint32_t source, uint32_t scratch,
                                                   InstrModCast mode) {
    TT_SFPCAST(source, scratch, mode);
    TT_SFPSETSGN(0, scratch, source, 0);
}

CRADLE_UNMODELLED_AS(void, init_prng_seed, "random numbers")

} // namespace ckernel

// Upstream's functions find their own copy of this first.
#if __has_include("sfpu/ckernel_sfpu_load_config.h")
#include "sfpu/ckernel_sfpu_load_config.h"
#else

namespace ckernel::sfpu {

CRADLE_INLINE void _sfpu_load_imm16_(uint32_t number, uint32_t value) {
    TT_SFPLOADI(number, sfpi::SFPLOADI_MOD0_USHORT, value & 0xFFFF);
}

CRADLE_INLINE void _sfpu_load_imm32_(uint32_t number, uint32_t value) {
    _sfpu_load_imm16_(number, value);
    TT_SFPLOADI(number, sfpi::SFPLOADI_MOD0_UPPER, value >> 16);
}

CRADLE_INLINE void _sfpu_load_config32_(uint32_t target, uint32_t upper, uint32_t lower) {
    _sfpu_load_imm32_(p_sfpu::LREG0, upper << 16 | lower);
    TT_SFPCONFIG(0, target, 0);
}

CRADLE_INLINE void _init_sfpu_config_reg() {
    TTI_SFPCONFIG(0, 15, 1);
}

} // namespace ckernel::sfpu

#endif
