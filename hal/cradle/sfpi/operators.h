// sfpi's operators, and its conditional statements.
#pragma once

#include "cradle/sfpi/vectors.h"

namespace sfpi {

using vFloatIn = vIn<vKind::Float>;

CRADLE_INLINE vFloat operator+(vFloatIn a) {
    return {impl_::result_of(CRADLE_SFPMOV), a};
}

CRADLE_INLINE vFloat operator-(vFloatIn a) {
    return {impl_::result_of(CRADLE_SFPMOV, SFPMOV_MOD1_COMPSIGN), a};
}

CRADLE_INLINE vFloat operator+(vFloatIn a, vFloatIn b) {
    return {impl_::result_of(CRADLE_SUM_OF_TWO), b, a};
}

CRADLE_INLINE vFloat operator-(vFloatIn a, vFloatIn b) {
    return {impl_::result_of(CRADLE_SUM_OF_TWO, 1), b, a};
}

CRADLE_INLINE vFloat operator*(vFloatIn a, vFloatIn b) {
    return {impl_::result_of(CRADLE_PRODUCT), b, a};
}

namespace impl_ {

template <typename T>
concept Integer = T::KIND >= vKind::Int &&T::KIND < vKind::Bool;

template <typename T>
concept Integral = Integer<T> ||(Scalar<T> && !std::is_floating_point_v<T>) || T::KIND
                                                                                   == vKind::Any;

template <typename A, typename B>
concept Integers = Integral<A> && Integral<B> &&(Integer<A> || Integer<B>);

// Int, UInt or Mag, or else Any for an operand that leaves the choice to the other.
template <typename T>
constexpr vKind arithmetic_kind() {
    if constexpr (Integer<T>)
        return T::KIND >= vKind::SMag ? vKind::UInt : std::min(T::KIND, vKind::Mag);
    return vKind::Any;
}

template <typename A, typename B>
constexpr vKind common_kind(bool keeps_magnitude) {
    constexpr vKind a = arithmetic_kind<A>(), b = arithmetic_kind<B>();
    if (a == vKind::UInt || b == vKind::UInt)
        return vKind::UInt;
    return std::min(a, b) == vKind::Mag && !keeps_magnitude ? vKind::UInt : std::min(a, b);
}

// It loads from DST as that kind, and takes any other operand as it is.
template <vKind kind, typename T>
using Bits = vIn<Integer<T> ? vKind::Any : kind>;

template <vKind kind, typename A, typename B>
CRADLE_INLINE vVector<kind> combine(ResultOf result, const A &c, const B &b) {
    return {result, Bits<kind, A>(c), Bits<kind, B>(b)};
}

// A scalar on the left changes sides, as it does upstream.
CRADLE_INLINE vBool compare_floats(Operand a, Operand b, uint32_t relations) {
    if (a.flags != CRADLE_VECTOR_SCALAR(0))
        return {result_of(CRADLE_COMPARE, CRADLE_AS_FLOATS | relations), b, a};
    uint32_t mirrored = (relations & CRADLE_IF_LESS ? CRADLE_IF_GREATER : 0) |
                        (relations & CRADLE_IF_EQUAL) |
                        (relations & CRADLE_IF_GREATER ? CRADLE_IF_LESS : 0);
    return {result_of(CRADLE_COMPARE, CRADLE_AS_FLOATS | mirrored), a, b};
}

// A negative count shifts right.
template <vKind kind>
CRADLE_INLINE vVector<kind> shift(Operand value, Operand count, bool keeps_sign) {
    return {result_of(CRADLE_SFPSHFT, keeps_sign ? SFPSHFT_MOD1_ARITHMETIC : 0), count, value};
}

} // namespace impl_

// (operator, whether magnitudes give a magnitude, opcode, mode)
#define CRADLE_INTEGER_OPERATOR(symbol, keeps_magnitude, ...)                                      \
    template <typename A, typename B>                                                              \
    requires impl_::Integers<A, B> CRADLE_INLINE auto operator symbol(const A &a, const B &b) {    \
        return impl_::combine<impl_::common_kind<A, B>(keeps_magnitude)>(                          \
            impl_::result_of(__VA_ARGS__), a, b);                                                  \
    }

CRADLE_INTEGER_OPERATOR(+, false, CRADLE_SFPIADD, SFPIADD_MOD1_CC_NONE)
CRADLE_INTEGER_OPERATOR(-, false, CRADLE_SFPIADD,
                        SFPIADD_MOD1_CC_NONE | SFPIADD_MOD1_ARG_2SCOMP_LREG_DST)
CRADLE_INTEGER_OPERATOR(&, true, CRADLE_SFPAND)
CRADLE_INTEGER_OPERATOR(|, false, CRADLE_SFPOR)
CRADLE_INTEGER_OPERATOR(^, false, CRADLE_SFPXOR)

CRADLE_INLINE auto operator+(const impl_::Integer auto &a) {
    return a + 0;
}

CRADLE_INLINE auto operator-(const impl_::Integer auto &a) {
    return 0 - a;
}

CRADLE_INLINE auto operator~(const impl_::Integer auto &a) {
    return a ^ -1;
}

template <impl_::Integer A, impl_::Integral B>
CRADLE_INLINE auto operator<<(const A &a, const B &count) {
    return impl_::shift<impl_::common_kind<A, A>(false)>(a.operand(),
                                                         impl_::Bits<vKind::Int, B>(count), false);
}

template <impl_::Integer A, impl_::Integral B>
CRADLE_INLINE auto operator>>(const A &a, const B &count) {
#ifdef ARCH_WORMHOLE
    static_assert(A::KIND != vKind::Int, "Wormhole cannot shift a vInt right");
#endif
    return impl_::shift<impl_::common_kind<A, A>(true)>(a.operand(), vIn<vKind::Int>(0 - count),
                                                        A::KIND == vKind::Int);
}

#define CRADLE_ASSIGNING_OPERATOR(symbol)                                                          \
    template <vKind kind, typename T>                                                              \
    CRADLE_INLINE vVector<kind> &operator symbol##=(vVector<kind> &a, T &&b) {                     \
        impl_::operate(&a, cradle::encode(CRADLE_ASSIGN),                                          \
                       (a symbol static_cast<T &&>(b)).operand());                                 \
        return a;                                                                                  \
    }

CRADLE_ASSIGNING_OPERATOR(+)
CRADLE_ASSIGNING_OPERATOR(-)
CRADLE_ASSIGNING_OPERATOR(*)
CRADLE_ASSIGNING_OPERATOR(&)
CRADLE_ASSIGNING_OPERATOR(|)
CRADLE_ASSIGNING_OPERATOR(^)
CRADLE_ASSIGNING_OPERATOR(<<)
CRADLE_ASSIGNING_OPERATOR(>>)

#define CRADLE_STEPPING_OPERATOR(symbol, step)                                                     \
    template <vKind kind>                                                                          \
    CRADLE_INLINE vVector<kind> &operator symbol(vVector<kind> &a) {                               \
        return a += step;                                                                          \
    }                                                                                              \
    template <vKind kind>                                                                          \
    CRADLE_INLINE vVector<kind> operator symbol(vVector<kind> &a, int) {                           \
        vVector<kind> before = a;                                                                  \
        a += step;                                                                                 \
        return before;                                                                             \
    }

CRADLE_STEPPING_OPERATOR(++, 1)
CRADLE_STEPPING_OPERATOR(--, -1)

#define CRADLE_COMPARISON(symbol, relations)                                                       \
    CRADLE_INLINE vBool operator symbol(vFloatIn a, vFloatIn b) {                                  \
        return impl_::compare_floats(a, b, relations);                                             \
    }                                                                                              \
    template <typename A, typename B>                                                              \
    requires impl_::Integers<A, B> CRADLE_INLINE vBool operator symbol(const A &a, const B &b) {   \
        constexpr vKind kind = impl_::common_kind<A, B>(false);                                    \
        return {impl_::result_of(CRADLE_COMPARE, relations), impl_::Bits<kind, B>(b),              \
                impl_::Bits<kind, A>(a)};                                                          \
    }

CRADLE_COMPARISON(==, CRADLE_IF_EQUAL)
CRADLE_COMPARISON(!=, CRADLE_IF_LESS | CRADLE_IF_GREATER)
CRADLE_COMPARISON(<, CRADLE_IF_LESS)
CRADLE_COMPARISON(>, CRADLE_IF_GREATER)
CRADLE_COMPARISON(<=, CRADLE_IF_LESS | CRADLE_IF_EQUAL)
CRADLE_COMPARISON(>=, CRADLE_IF_GREATER | CRADLE_IF_EQUAL)

#undef CRADLE_INTEGER_OPERATOR
#undef CRADLE_ASSIGNING_OPERATOR
#undef CRADLE_STEPPING_OPERATOR
#undef CRADLE_COMPARISON

CRADLE_INLINE vBool operator&&(const vBool &a, const vBool &b) {
    return {impl_::result_of(CRADLE_SFPAND), a.operand(), b.operand()};
}

CRADLE_INLINE vBool operator||(const vBool &a, const vBool &b) {
    return {impl_::result_of(CRADLE_SFPOR), a.operand(), b.operand()};
}

CRADLE_INLINE vBool operator!(const vBool &a) {
    return {impl_::result_of(CRADLE_SFPNOT), a.operand()};
}

namespace impl_ {

// One v_if or v_block. Both arms always run: only the enabled lanes differ.
class Branches {
public:
    CRADLE_INLINE Branches() { push(); }
    Branches(const Branches &) = delete;

    CRADLE_INLINE ~Branches() {
        for (; depth > 0; depth--)
            operate(nullptr, cradle::encode(CRADLE_SFPPOPC));
    }

    CRADLE_INLINE void push() {
        depth++;
        operate(nullptr, cradle::encode(CRADLE_SFPPUSHC));
    }

    CRADLE_INLINE void narrow(const vBool &condition) const {
        operate(nullptr, cradle::encode(CRADLE_SFPSETCC, SFPSETCC_MOD1_LREG_NE0),
                condition.operand());
    }

    CRADLE_INLINE void invert() const { operate(nullptr, cradle::encode(CRADLE_SFPCOMPC)); }

private:
    unsigned depth = 0;
};

} // namespace impl_

} // namespace sfpi

// clang-format off
#define v_block { ::sfpi::impl_::Branches cradle_branches;
#define v_and(...) cradle_branches.narrow(__VA_ARGS__)
#define v_endblock }
#define v_if(...) v_block v_and(__VA_ARGS__); {
#define v_elseif(...) } cradle_branches.invert(); cradle_branches.push(); v_and(__VA_ARGS__); {
#define v_else } cradle_branches.invert(); {
#define v_endif } }
// clang-format on
