// sfpi's functions, under their present names and their older ones.
#pragma once

#include "cradle/sfpi/operators.h"

namespace sfpi {

using vAnyIn = vIn<vKind::Any>;
using vIntIn = vIn<vKind::Int>;

template <typename To>
CRADLE_INLINE To as(vAnyIn value) {
    return {impl_::result_of(CRADLE_SFPMOV), value};
}

template <typename To>
CRADLE_INLINE To reinterpret(vAnyIn value) {
    return {impl_::result_of(CRADLE_SFPMOV), value};
}

// The parts of a float

enum class ExponentMode { Debias, NoDebias };
enum class MantissaMode { WithUnitBit, FractionOnly, ImplicitOne = WithUnitBit };

CRADLE_INLINE vInt exexp(vFloatIn value, ExponentMode mode = ExponentMode::Debias) {
    return {impl_::result_of(CRADLE_SFPEXEXP, static_cast<uint32_t>(mode)), value};
}

CRADLE_INLINE vInt exexp_nodebias(vFloatIn value) {
    return exexp(value, ExponentMode::NoDebias);
}

CRADLE_INLINE vMag exman(vFloatIn value, MantissaMode mode = MantissaMode::FractionOnly) {
    return {impl_::result_of(CRADLE_SFPEXMAN, static_cast<uint32_t>(mode)), value};
}

CRADLE_INLINE vInt exman8(vFloatIn value) {
    return exman(value, MantissaMode::WithUnitBit);
}

CRADLE_INLINE vInt exman9(vFloatIn value) {
    return exman(value);
}

CRADLE_INLINE vUInt exsgn(vAnyIn value) {
    return impl_::shift<vKind::UInt>(value, impl_::in_every_lane(-31), false);
}

CRADLE_INLINE vFloat setexp(vFloatIn value, vIntIn exponent) {
    return {impl_::result_of(CRADLE_SFPSETEXP), value, exponent};
}

CRADLE_INLINE vFloat copyexp(vFloatIn value, vFloatIn from) {
    return {impl_::result_of(CRADLE_SFPSETEXP, SFPSETEXP_MOD1_CPY), value, from};
}

CRADLE_INLINE vFloat addexp(vFloatIn value, int added) {
    return {impl_::result_of(CRADLE_SFPDIVP2, (added & 0xFF) << 12 | SFPSDIVP2_MOD1_ADD), value};
}

CRADLE_INLINE vFloat copyman(vFloatIn value, vAnyIn from) {
    return {impl_::result_of(CRADLE_SFPSETMAN), value, from};
}

// A scalar that fits the instruction's 12 bits becomes the top of the fraction.
template <typename T>
CRADLE_INLINE vFloat setman(vFloatIn value, const T &fraction) {
    if constexpr (impl_::Scalar<T>)
        return copyman(value, vUInt(fraction < 0x1000 ? fraction << 11 : fraction));
    else
        return copyman(value, fraction);
}

namespace impl_ {

template <typename T>
using WithSign =
    vVector<Integer<T> ? (T::KIND == vKind::Int ? vKind::Int : vKind::SMag) : vKind::Float>;

}

template <typename T>
CRADLE_INLINE impl_::WithSign<T> copysgn(const T &value, vAnyIn from) {
    return {impl_::result_of(CRADLE_SFPSETSGN), impl_::Bits<vKind::Float, T>(value), from};
}

template <typename T, typename Sign>
CRADLE_INLINE impl_::WithSign<T> setsgn(const T &value, const Sign &sign) {
    if constexpr (impl_::Scalar<Sign>)
        return {impl_::result_of(CRADLE_SFPSETSGN), impl_::Bits<vKind::Float, T>(value),
                impl_::in_every_lane(static_cast<uint32_t>(sign) << 31)};
    else
        return copysgn(value, sign);
}

// From the lowest bit.
template <typename T>
CRADLE_INLINE impl_::WithSign<T> setsgn2(const T &value, vAnyIn sign) {
    return copysgn(value, impl_::shift<vKind::UInt>(sign, impl_::in_every_lane(31), false));
}

// Scalars are left to the C library's abs().
template <typename T>
requires(T::KIND != vKind::Bool) CRADLE_INLINE auto abs(const T &value) {
    if constexpr (!impl_::Integer<T>)
        return vFloat(impl_::result_of(CRADLE_SFPABS, SFPABS_MOD1_FLOAT), vFloatIn(value));
    else if constexpr (T::KIND >= vKind::SMag)
        return as<vMag>(setsgn(value, 0));
    else
        return vMag(impl_::result_of(CRADLE_SFPABS, SFPABS_MOD1_INT), value.operand());
}

// Integers

enum class LZMode { All, IgnoreSign = SFPLZ_MOD1_NOSGN_MASK };

CRADLE_INLINE vMag lz(vAnyIn value, LZMode mode = LZMode::All) {
    return {impl_::result_of(CRADLE_SFPLZ, static_cast<uint32_t>(mode)), value};
}

CRADLE_INLINE vInt lz_nosgn(vAnyIn value) {
    return lz(value, LZMode::IgnoreSign);
}

#ifdef ARCH_WORMHOLE
enum class ShiftMode { Logical };
inline constexpr ShiftMode SIGNED_SHIFT = ShiftMode::Logical;
#else
enum class ShiftMode { Logical, Arithmetic };
inline constexpr ShiftMode SIGNED_SHIFT = ShiftMode::Arithmetic;
#endif

template <impl_::Integer T>
CRADLE_INLINE auto shft(const T &value, vIntIn count,
                        ShiftMode mode = T::KIND == vKind::Int ? SIGNED_SHIFT
                                                               : ShiftMode::Logical) {
    return impl_::shift<impl_::common_kind<T, T>(false)>(value.operand(), count,
                                                         mode != ShiftMode::Logical);
}

// Conversions

// Older kernels give the number.
struct RoundMode {
    enum Values {
        NearestAway,
        NearestStochastic,
        Zero,
        Nearest = NearestAway,
        NearestEven = NearestAway,
        Stochastic = NearestStochastic,
    };

    CRADLE_INLINE constexpr RoundMode(int number = Stochastic) : value(Values(number)) {}
    CRADLE_INLINE constexpr operator Values() const { return value; }

    Values value;
};

namespace impl_ {

CRADLE_INLINE ResultOf rounded(uint32_t conversion, RoundMode mode) {
    return {TT_OP_SFP_STOCH_RND(mode.value, 0, 0, 0, 0, conversion)};
}

constexpr uint32_t conversion_to(vKind kind) {
    return kind == vKind::Float16a   ? SFPSTOCHRND_MOD1_FP32_TO_FP16A
           : kind == vKind::Float16b ? SFPSTOCHRND_MOD1_FP32_TO_FP16B
           : kind == vKind::UInt16   ? SFPSTOCHRND_MOD1_FP32_TO_UINT16
           : kind == vKind::UInt8    ? SFPSTOCHRND_MOD1_FP32_TO_UINT8
           : kind == vKind::SMag16   ? SFPSTOCHRND_MOD1_FP32_TO_SMAG16
           : kind == vKind::SMag8    ? SFPSTOCHRND_MOD1_FP32_TO_SMAG8
                                     : ~0U;
}

} // namespace impl_

// It takes a sign and a magnitude, whatever the type.
CRADLE_INLINE vFloat int32_to_float(vAnyIn value, RoundMode mode = {}) {
    return {impl_::result_of(CRADLE_SFPCAST, mode.value), value};
}

template <typename To, typename From>
CRADLE_INLINE To convert(const From &value, RoundMode mode = {}) {
    constexpr vKind to = To::KIND, from = From::KIND;
    if constexpr (to == from) {
        return value;
    } else if constexpr (!impl_::Integer<From>) {
        constexpr uint32_t conversion = impl_::conversion_to(to);
        static_assert(conversion != ~0U, "a float does not convert to that type");
        return {impl_::rounded(conversion, mode), vFloatIn(value)};
    } else if constexpr (impl_::Integer<To>) {
        return {impl_::result_of(CRADLE_FROM_MAGNITUDE, from == vKind::Int), value.operand()};
    } else {
        static_assert(from > vKind::UInt, "convert it to a sign and a magnitude first");
        return convert<To>(int32_to_float(value, mode), mode);
    }
}

#define CRADLE_FROM_FLOAT(name, Result, conversion)                                                \
    CRADLE_INLINE Result float_to_##name(vFloatIn value, RoundMode mode = {}) {                    \
        return {impl_::rounded(SFPSTOCHRND_MOD1_FP32_TO_##conversion, mode), value};               \
    }

CRADLE_FROM_FLOAT(fp16a, vFloat, FP16A)
CRADLE_FROM_FLOAT(fp16b, vFloat, FP16B)
CRADLE_FROM_FLOAT(uint16, vUInt, UINT16)
CRADLE_FROM_FLOAT(int16, vInt, INT16)
CRADLE_FROM_FLOAT(uint8, vUInt, UINT8)
CRADLE_FROM_FLOAT(int8, vInt, INT8)
#undef CRADLE_FROM_FLOAT

CRADLE_INLINE vUInt int32_to_uint8(vIntIn value, vIntIn shift, RoundMode mode = {}) {
    return {impl_::rounded(SFPSTOCHRND_MOD1_INT32_TO_UINT8, mode), value, shift};
}

CRADLE_INLINE vInt int32_to_int8(vIntIn value, vIntIn shift, RoundMode mode = {}) {
    return {impl_::rounded(SFPSTOCHRND_MOD1_INT32_TO_INT8, mode), value, shift};
}

// Tables. Their operands go through the work registers, as on the card

namespace impl_ {

CRADLE_INLINE vFloat look_up(uint32_t instruction, auto... operands) {
    unsigned number = 0;
    (copy_to_register(number++, operands), ...);
    return {ResultOf{instruction}, {}};
}

} // namespace impl_

#define CRADLE_TABLES(suffix, sign)                                                                \
    CRADLE_INLINE vFloat lut##suffix(vFloatIn value, vIntIn l0, vIntIn l1, vIntIn l2) {            \
        return impl_::look_up(TT_OP_SFPLUT(0, sign, 0), l0, l1, l2, value);                        \
    }                                                                                              \
    CRADLE_INLINE vFloat lut2##suffix(vFloatIn value, vIntIn l0, vIntIn l1, vIntIn l2) {           \
        return impl_::look_up(TT_OP_SFPLUTFP32(0, SFPLUTFP32_MOD0_FP16_3ENTRY_TABLE | (sign)), l0, \
                              l1, l2, value);                                                      \
    }                                                                                              \
    CRADLE_INLINE vFloat lut2##suffix(vFloatIn value, vFloatIn a0, vFloatIn a1, vFloatIn a2,       \
                                      vFloatIn b0, vFloatIn b1, vFloatIn b2) {                     \
        return impl_::look_up(TT_OP_SFPLUTFP32(0, sign), a0, a1, a2, value, b0, b1, b2);           \
    }                                                                                              \
    CRADLE_INLINE vFloat lut2##suffix(vFloatIn value, vIntIn a01, vIntIn a23, vIntIn a45,          \
                                      vIntIn b01, vIntIn b23, vIntIn b45, int table = 1) {         \
        unsigned mode =                                                                            \
            table == 1 ? SFPLUTFP32_MOD0_FP16_6ENTRY_TABLE1 : SFPLUTFP32_MOD0_FP16_6ENTRY_TABLE2;  \
        return impl_::look_up(TT_OP_SFPLUTFP32(0, mode | (sign)), a01, a23, a45, value, b01, b23,  \
                              b45);                                                                \
    }

CRADLE_TABLES(, SFPLUT_MOD0_SGN_RETAIN)
CRADLE_TABLES(_sign, SFPLUT_MOD0_SGN_UPDATE)
#undef CRADLE_TABLES

// Between variables, and between lanes

#define CRADLE_SWAP(name, mode)                                                                    \
    template <vKind kind>                                                                          \
    CRADLE_INLINE void name(vVector<kind> &a, vVector<kind> &b) {                                  \
        impl_::operate(nullptr, cradle::encode(CRADLE_SFPSWAP, mode), b.operand(), a.operand());   \
    }

CRADLE_SWAP(vec_swap, SFPSWAP_MOD1_SWAP)
CRADLE_SWAP(vec_min_max, SFPSWAP_MOD1_VEC_MIN_MAX)
CRADLE_SWAP(vec_max_min, SFPSWAP_MOD1_VEC_MAX_MIN)
#undef CRADLE_SWAP

template <vKind kind>
CRADLE_INLINE void subvec_transp(vVector<kind> &a, vVector<kind> &b, vVector<kind> &c,
                                 vVector<kind> &d) {
    using enum LRegs;
    l_reg[LReg0] = a, l_reg[LReg1] = b, l_reg[LReg2] = c, l_reg[LReg3] = d;
    TTI_SFPTRANSP(0, 0, 0, 0);
    a = l_reg[LReg0], b = l_reg[LReg1], c = l_reg[LReg2], d = l_reg[LReg3];
}

CRADLE_INLINE impl_::sfpu_t subvec_shflror1(vAnyIn value) {
    return {impl_::result_of(CRADLE_SFPSHFT2, SFPSHFT2_MOD1_SUBVEC_SHFLROR1), value};
}

CRADLE_INLINE impl_::sfpu_t subvec_shflshr1(vAnyIn value) {
    return {impl_::result_of(CRADLE_SFPSHFT2, SFPSHFT2_MOD1_SUBVEC_SHFLSHR1), value};
}

#ifdef ARCH_BLACKHOLE

enum class FractionalHalf { Low, High };
enum class RecipMode { All, IfNegative };

CRADLE_INLINE vMag fractional_mul(vAnyIn a, vAnyIn b, FractionalHalf half = FractionalHalf::Low) {
    return {impl_::result_of(CRADLE_SFPMUL24, static_cast<uint32_t>(half)), {}, b, a};
}

template <bool always = true>
CRADLE_INLINE vFloat approx_recip(vFloatIn value, RecipMode mode = always ? RecipMode::All
                                                                          : RecipMode::IfNegative) {
    return {impl_::result_of(CRADLE_SFPARECIP, static_cast<uint32_t>(mode)), value, value};
}

CRADLE_INLINE vFloat approx_exp(vFloatIn value) {
    return {impl_::result_of(CRADLE_SFPARECIP, SFPARECIP_MOD1_EXP), value};
}

#endif

} // namespace sfpi

// The vendor's compiler has one such function for each instruction. Kernels call these two.

CRADLE_INLINE sfpi::impl_::sfpu_t __builtin_rvtt_sfpmad(sfpi::vAnyIn a, sfpi::vAnyIn b,
                                                        sfpi::vAnyIn c, unsigned mode) {
    return {sfpi::impl_::result_of(CRADLE_SFPMAD, mode), c, b, a};
}

CRADLE_INLINE sfpi::impl_::sfpu_t __builtin_rvtt_sfpiadd_i(sfpi::vAnyIn value, int added,
                                                           unsigned mode) {
    return {sfpi::impl_::result_of(CRADLE_SFPIADD, mode & ~sfpi::SFPIADD_MOD1_ARG_IMM), value,
            sfpi::impl_::in_every_lane(added)};
}
