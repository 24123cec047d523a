// sfpi's vector types, and the places that vectors come from: scalars, DST and the registers.
//
// No lane's value ever reaches the RISC, so an operation is only posted (abi/vector.h). A variable
// is one word of the stack, whose address names its value in the interpreter.
#pragma once

#include "cradle/sfpi/instructions.h"

#define sfpi_inline CRADLE_INLINE

// Comparing these must not bring in sfpi's operators, hence the namespace.
namespace cradle::kinds {

// What the lanes hold. A kind converts by itself to those before it in its line.
// clang-format off
enum class vKind {
    Float, Float16a, Float16b,
    Int, UInt, Mag, UInt16, UInt8,
    SMag, SMag16, SMag8,
    Bool,
    Any, // it becomes whatever is asked for
};
// clang-format on

} // namespace cradle::kinds

namespace sfpi {

using cradle::kinds::vKind;

enum class DataLayout { Default, FSrcB, F32, F16a, F16b, I32, U32, U16, SM32, SM16, M32 };
enum class LRegs : uint8_t { LReg0, LReg1, LReg2, LReg3, LReg4, LReg5, LReg6, LReg7, LRegCount };

template <vKind>
class vVector;

using vFloat = vVector<vKind::Float>;
using vFloat16a = vVector<vKind::Float16a>;
using vFloat16b = vVector<vKind::Float16b>;
using vInt = vVector<vKind::Int>;
using vUInt = vVector<vKind::UInt>;
using vMag = vVector<vKind::Mag>;
using vUInt16 = vVector<vKind::UInt16>;
using vUInt8 = vVector<vKind::UInt8>;
using vSMag = vVector<vKind::SMag>;
using vSMag16 = vVector<vKind::SMag16>;
using vSMag8 = vVector<vKind::SMag8>;
using vBool = vVector<vKind::Bool>;

// An integer gives the bits.
template <vKind half>
class sHalf {
public:
    static constexpr vKind KIND = half;

    CRADLE_INLINE constexpr explicit sHalf(std::integral auto bits) : value(bits) {}
    CRADLE_INLINE constexpr explicit sHalf(std::floating_point auto number) requires(
        half == vKind::Float16b)
        : value(__builtin_bit_cast(uint32_t, static_cast<float>(number)) >> 16) {}

    CRADLE_INLINE constexpr uint32_t get() const { return value; }

    // SFPLOADI has no case for a half's zero, denormals or infinity.
    CRADLE_INLINE constexpr uint32_t widened() const {
        if constexpr (half == vKind::Float16b)
            return get() << 16;
        return (get() & 0x8000) << 16 | ((get() & 0x7FFF) + (112 << 10)) << 13;
    }

private:
    uint16_t value;
};

using sFloat16a = sHalf<vKind::Float16a>;
using sFloat16b = sHalf<vKind::Float16b>;
using s2vFloat16a = sFloat16a;
using s2vFloat16b = sFloat16b;

namespace impl_ {

using sfpu_t = vVector<vKind::Any>;

constexpr vKind family(vKind kind) {
    return kind >= vKind::Bool   ? kind
           : kind >= vKind::SMag ? vKind::SMag
           : kind >= vKind::Int  ? vKind::Int
                                 : vKind::Float;
}

template <typename T>
concept Scalar = std::is_arithmetic_v<T> ||(std::is_enum_v<T> &&std::is_convertible_v<T, int>);

constexpr bool converts(vKind from, vKind to) {
    return from == vKind::Any || to == vKind::Any || family(from) == family(to) ||
           (from == vKind::Mag && to == vKind::SMag) || (from == vKind::SMag && to == vKind::UInt);
}

template <typename T, vKind kind>
concept SourceOf = (Scalar<T> && kind < vKind::Bool) || converts(T::KIND, kind);

// A word of a named instruction. It stays a pointer, so that GCC sees each use of a variable when
// it decides which may share a place on the stack.
struct Operand {
    const void *word = reinterpret_cast<const void *>(CRADLE_ZERO_REGISTER);
    uint32_t flags = 0; // as for the first word
};

CRADLE_INLINE Operand in_register(unsigned number) {
    return {reinterpret_cast<const void *>(number)};
}

CRADLE_INLINE Operand in_every_lane(uint32_t bits) {
    return {reinterpret_cast<const void *>(bits), CRADLE_VECTOR_SCALAR(0)};
}

// The host finds its calls by this name.
extern "C" [[gnu::noipa]] inline void cradle_issue_named(uint32_t op, uint32_t instruction,
                                                         const void *result, const void *c,
                                                         const void *b, const void *a) {
    cradle::set_last_word(reinterpret_cast<uintptr_t>(a));
    cradle::post_from(reinterpret_cast<uintptr_t>(__builtin_return_address(0)) - sizeof(uint32_t),
                      op, instruction,
                      uint64_t{reinterpret_cast<uintptr_t>(c)} << 32 |
                          reinterpret_cast<uintptr_t>(result),
                      reinterpret_cast<uintptr_t>(b));
}

CRADLE_INLINE void operate(const void *result, uint32_t instruction, Operand c = {}, Operand b = {},
                           Operand a = {}) {
    cradle_issue_named(CRADLE_COMMAND_VECTOR | CRADLE_VECTOR_NAMED | c.flags << CRADLE_OPERAND_C |
                           b.flags << CRADLE_OPERAND_B | a.flags << CRADLE_OPERAND_A,
                       instruction, result, c.word, b.word, a.word);
}

CRADLE_INLINE void copy_to_register(unsigned number, Operand value) {
    operate(in_register(number).word, cradle::encode(CRADLE_SFPMOV), value);
}

// Selects the constructor that posts an instruction.
struct ResultOf {
    uint32_t instruction;
};

CRADLE_INLINE constexpr ResultOf result_of(uint32_t opcode, uint32_t fields = 0) {
    return {cradle::encode(opcode, fields)};
}

template <typename T>
concept InDst = requires {
    T::LAYOUT;
};

template <vKind kind, typename T>
CRADLE_INLINE Operand operand_of(const T &source) {
    if constexpr (Scalar<T> && family(kind) == vKind::Float)
        return in_every_lane(__builtin_bit_cast(uint32_t, static_cast<float>(source)));
    else if constexpr (Scalar<T>)
        return in_every_lane(static_cast<uint32_t>(source));
    else if constexpr (requires { source.widened(); })
        return in_every_lane(source.widened());
    else
        return source.operand();
}

} // namespace impl_

// A parameter that takes whatever converts to a vVector<kind>, and makes no copy of it.
template <vKind kind>
struct vIn : impl_::Operand {
    template <impl_::SourceOf<kind> T>
    requires(!impl_::InDst<T>) CRADLE_INLINE vIn(const T &source)
        : Operand(impl_::operand_of<kind>(source)) {}

    CRADLE_INLINE vIn(vVector<kind> &&temporary)
        : Operand{&temporary, CRADLE_VECTOR_TEMPORARY(0)} {}

    // A default argument lasts as long as the caller's expression.
    template <impl_::InDst T>
    CRADLE_INLINE vIn(const T &place, vVector<kind> &&loaded = {}) : Operand{&loaded} {
        place.load(loaded);
    }
};

template <vKind kind>
class vVector {
    template <typename T>
    static constexpr bool needs_cast() {
        if constexpr (impl_::Scalar<T>)
            return kind != vKind::Float && kind != vKind::Int && kind != vKind::UInt;
        else if constexpr (requires { T::KIND; })
            return T::KIND < kind && T::KIND != vKind::Int && kind != vKind::Any;
        return false;
    }

public:
    static constexpr vKind KIND = kind;

    CRADLE_INLINE vVector() {}
    CRADLE_INLINE vVector(const vVector &other) { fill(other.operand()); }

    template <impl_::SourceOf<kind> T>
    CRADLE_INLINE explicit(needs_cast<T>()) vVector(const T &source) {
        if constexpr (impl_::InDst<T>)
            source.load(*this);
        else
            fill(impl_::operand_of<kind>(source));
    }

    // A condition's lanes are all ones or zero. As integers they are 1 or 0.
    CRADLE_INLINE vVector(const vBool &condition) requires(kind == vKind::Int)
        : vVector(impl_::result_of(CRADLE_SFPAND), condition.operand(), impl_::in_every_lane(1)) {}

    template <vKind other>
    requires(kind == vKind::Bool && other >= vKind::Int && other < vKind::Bool) CRADLE_INLINE
        vVector(const vVector<other> &integer)
        : vVector(impl_::result_of(CRADLE_COMPARE, CRADLE_IF_LESS | CRADLE_IF_GREATER), {},
                  integer.operand()) {}

    CRADLE_INLINE vVector(impl_::ResultOf result, impl_::Operand c, impl_::Operand b = {},
                          impl_::Operand a = {}) {
        impl_::operate(this, result.instruction, c, b, a);
    }

    // Only in the lanes that are enabled.
    CRADLE_INLINE vVector &operator=(const vVector &other) {
        impl_::operate(this, cradle::encode(CRADLE_ASSIGN), other.operand());
        return *this;
    }

    CRADLE_INLINE impl_::sfpu_t get() const { return *this; }
    CRADLE_INLINE impl_::Operand operand() const { return {this}; }

private:
    CRADLE_INLINE void fill(impl_::Operand value) {
        impl_::operate(this, cradle::encode(CRADLE_SFPMOV), value);
    }

    [[maybe_unused]] uint32_t unused;
};

// One vector of DST, at some rows from the thread's offset and counter.
template <DataLayout layout = DataLayout::Default>
class DstVector {
public:
    static constexpr vKind KIND = vKind::Any;
    static constexpr DataLayout LAYOUT = layout;

    CRADLE_INLINE constexpr DstVector(int rows, unsigned mode) : row(rows), address_mode(mode) {}
    DstVector(const DstVector &) = default;

    template <DataLayout other = DataLayout::Default>
    CRADLE_INLINE constexpr auto mode(int wanted = -1) const {
        return DstVector < other == DataLayout::Default
                   ? layout
                   : other > (row, wanted < 0 ? address_mode : wanted);
    }

    template <vKind kind>
    CRADLE_INLINE void load(vVector<kind> &into) const {
        impl_::operate(&into, instruction<kind>(CRADLE_SFPLOAD));
        if constexpr (changes_form<kind>())
            impl_::operate(&into, cradle::encode(CRADLE_FROM_MAGNITUDE, kind != vKind::Int),
                           into.operand());
    }

    template <typename T>
    CRADLE_INLINE void operator=(const T &value) const {
        if constexpr (impl_::Scalar<T>)
            store<vKind::Float>(value);
        else
            store<stored_kind<T>()>(value);
    }

    CRADLE_INLINE void operator=(const DstVector &other) const { store<vKind::Float>(other); }

private:
    // A scalar half is widened first.
    template <typename T>
    static constexpr vKind stored_kind() {
        return T::KIND == vKind::Any || std::is_same_v<T, sHalf<T::KIND>> ? vKind::Float : T::KIND;
    }

    // By default a vInt has a sign and a magnitude in Wormhole's DST, but not in Blackhole's.
    static constexpr DataLayout layout_for(vKind kind) {
        using enum DataLayout;
#ifdef ARCH_WORMHOLE
        constexpr DataLayout DEFAULTS[] = {FSrcB, F16a, F16b, SM32, U32, M32,
                                           U16,   U16,  SM32, SM16, SM16};
#else
        constexpr DataLayout DEFAULTS[] = {FSrcB, F16a, F16b, I32,  U32, M32,
                                           U16,   U16,  SM32, SM16, SM16};
#endif
        return layout == Default ? DEFAULTS[static_cast<int>(kind)] : layout;
    }

    template <vKind kind>
    static constexpr bool changes_form() {
        return (kind == vKind::Int && layout_for(kind) == DataLayout::SM32) ||
               (kind == vKind::SMag && layout_for(kind) == DataLayout::I32);
    }

    static constexpr uint32_t format_for(vKind kind) {
        constexpr uint32_t FORMATS[] = {0,
                                        SFPLOAD_MOD0_FMT_SRCB,
                                        SFPLOAD_MOD0_FMT_FP32,
                                        SFPLOAD_MOD0_FMT_FP16A,
                                        SFPLOAD_MOD0_FMT_FP16B,
                                        SFPLOAD_MOD0_FMT_INT32,
                                        SFPLOAD_MOD0_FMT_INT32,
                                        SFPLOAD_MOD0_FMT_UINT16,
                                        SFPLOAD_MOD0_FMT_INT32,
                                        SFPLOAD_MOD0_FMT_INT16,
                                        SFPLOAD_MOD0_FMT_INT32};
        return FORMATS[static_cast<int>(layout_for(kind))];
    }

    template <vKind kind>
    CRADLE_INLINE uint32_t instruction(uint32_t opcode) const {
        constexpr uint32_t format = format_for(kind);
        const uint32_t address = std::min<int>(row, CRADLE_MAX_ADDRESS);
        return cradle::encode(opcode, format << 16 | address_mode << cradle::ADDRESS_MODE_SHIFT |
                                          address % (1U << CRADLE_ADDRESS_BITS));
    }

    template <vKind kind>
    CRADLE_INLINE void store(vIn<kind> value) const {
        if constexpr (changes_form<kind>())
            impl_::operate(
                nullptr, instruction<kind>(CRADLE_SFPSTORE), {},
                vInt(impl_::result_of(CRADLE_FROM_MAGNITUDE, kind == vKind::Int), value).operand());
        else
            impl_::operate(nullptr, instruction<kind>(CRADLE_SFPSTORE), {}, value);
    }

    int row;
    unsigned address_mode;
};

struct DstRegisters {
    CRADLE_INLINE constexpr DstVector<> operator[](int index) const {
        return {index * static_cast<int>(SFP_DESTREG_STRIDE), SFPLOAD_ADDR_MODE_NOINC};
    }

    CRADLE_INLINE void operator+=(int count) const {
        impl_::operate(nullptr, cradle::encode(CRADLE_INCRWC),
                       impl_::in_every_lane(count * SFP_DESTREG_STRIDE));
    }

    CRADLE_INLINE void operator++() const { *this += 1; }
    CRADLE_INLINE void operator++(int) const { *this += 1; }
};

// One of the registers that instructions name. No variable is ever kept in one.
struct WorkRegister {
    static constexpr vKind KIND = vKind::Any;

    CRADLE_INLINE impl_::Operand operand() const { return impl_::in_register(number); }
    CRADLE_INLINE void in_use() const {}

    template <typename T>
    CRADLE_INLINE void operator=(const T &value) const {
        impl_::copy_to_register(number, value.operand());
    }

    CRADLE_INLINE void operator=(const WorkRegister &other) const {
        impl_::copy_to_register(number, other.operand());
    }

    unsigned number;
};

struct WorkRegisters {
    CRADLE_INLINE constexpr WorkRegister operator[](LRegs which) const {
        return {static_cast<unsigned>(which)};
    }
};

template <vKind kind, unsigned number>
struct vConstant {
    static constexpr vKind KIND = kind;

    CRADLE_INLINE impl_::Operand operand() const { return impl_::in_register(number); }

    CRADLE_INLINE void operator=(vIn<kind> value) const {
        static_assert(number >= CREG_IDX_PRGM0 && number <= CREG_IDX_PRGM3,
                      "it is not programmable");
        impl_::operate(nullptr, TT_OP_SFPCONFIG(0, number, 0), value);
    }
};

inline constexpr DstRegisters dst_reg;
inline constexpr WorkRegisters l_reg;

inline constexpr vConstant<vKind::Float, CREG_IDX_0P837300003> vConst0p8373;
inline constexpr vConstant<vKind::Float, CREG_IDX_0> vConst0;
inline constexpr vConstant<vKind::Float, CREG_IDX_1> vConst1;
inline constexpr vConstant<vKind::Float, CREG_IDX_NEG_1> vConstNeg1;
inline constexpr vConstant<vKind::Float, CREG_IDX_PRGM1> vConstFloatPrgm0;
inline constexpr vConstant<vKind::Float, CREG_IDX_PRGM2> vConstFloatPrgm1;
inline constexpr vConstant<vKind::Float, CREG_IDX_PRGM3> vConstFloatPrgm2;
inline constexpr vConstant<vKind::Int, CREG_IDX_PRGM1> vConstIntPrgm0;
inline constexpr vConstant<vKind::Int, CREG_IDX_PRGM2> vConstIntPrgm1;
inline constexpr vConstant<vKind::Int, CREG_IDX_PRGM3> vConstIntPrgm2;
inline constexpr vConstant<vKind::Int, CREG_IDX_TILEID> vConstTileId;

} // namespace sfpi
