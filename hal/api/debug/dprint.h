// DPRINT, in the older stream style and in the later format style:
//
//     DPRINT << "page " << id << " at " << HEX() << address << ENDL();
//     DPRINT("page {} at {:x}\n", id, address);
//
// Both are on unless FORCE_DPRINT_OFF is defined. USE_DEVICE_PRINT turns off the stream alone.
#pragma once

#include "api/debug/device_print.h"
#include "api/debug/waypoint.h"

struct DebugPrinter {};

template <typename T>
CRADLE_INLINE DebugPrinter operator<<(DebugPrinter printer, [[maybe_unused]] T value) {
#if !defined(FORCE_DPRINT_OFF) && !defined(USE_DEVICE_PRINT)
    cradle::print(value);
#endif
    return printer;
}

// The macro applies only where a parenthesis follows. Elsewhere the name is the object's.
inline constexpr DebugPrinter DPRINT;
#define DPRINT(...) DEVICE_PRINT(__VA_ARGS__)

using BF16 = bf16_t;

struct F32 : cradle::PrintItem<CRADLE_PRINT_FLOAT> {
    constexpr F32(float value) : PrintItem{__builtin_bit_cast(uint32_t, value)} {}
};

struct U32 : cradle::PrintItem<CRADLE_PRINT_UNSIGNED, sizeof(uint32_t)> {
    constexpr U32(uint32_t value) : PrintItem{value} {}
};

struct U32_ARRAY {
    const uint32_t *ptr;
    uint32_t len;

    constexpr U32_ARRAY(const uint32_t *words, uint32_t count) : ptr(words), len(count) {}

    CRADLE_INLINE void print() const {
        cradle::print_item(CRADLE_PRINT_WORDS, 0, 0);
        cradle::print_body(ptr, len * sizeof *ptr);
    }
};

// As in iostreams, a width lasts for one value, and the other settings until they are changed.
struct SETW : cradle::PrintItem<CRADLE_PRINT_WIDTH> {
    constexpr SETW(uint8_t width) : PrintItem{width} {}
};

struct SETPRECISION : cradle::PrintItem<CRADLE_PRINT_PRECISION> {
    constexpr SETPRECISION(uint8_t digits) : PrintItem{digits} {}
};

namespace cradle {

template <cradle_print_type Type, uint32_t Value = 0>
struct Manipulator {
    CRADLE_INLINE void print() const { print_item(Type, 0, Value); }
};

// In `({ x; }), LoneFormat<#x>()`, the built-in comma applies unless x is a string.
template <Literal Spelling>
struct LoneFormat {};

template <Literal Spelling>
CRADLE_INLINE void operator,([[maybe_unused]] const char *format, LoneFormat<Spelling>) {
#ifndef FORCE_DPRINT_OFF
    refuse_format<FormatReader(Spelling.chars).check<0>()>();
    print_formatted(format, __builtin_strlen(format));
#endif
}

} // namespace cradle

using ENDL = cradle::Manipulator<CRADLE_PRINT_END_LINE>;
using FIXED = cradle::Manipulator<CRADLE_PRINT_FIXED, true>;
using DEFAULTFLOAT = cradle::Manipulator<CRADLE_PRINT_FIXED, false>;
using HEX = cradle::Manipulator<CRADLE_PRINT_BASE, 16>;
using DEC = cradle::Manipulator<CRADLE_PRINT_BASE, 10>;
using OCT = cradle::Manipulator<CRADLE_PRINT_BASE, 8>;

// Only on some RISCs. They take statements, or a format and its arguments.
#define DPRINT_DATA0(...) CRADLE_STATEMENT(CRADLE_ON_NOC(0, CRADLE_PRINT_EITHER(__VA_ARGS__)))
#define DPRINT_DATA1(...) CRADLE_STATEMENT(CRADLE_ON_NOC(1, CRADLE_PRINT_EITHER(__VA_ARGS__)))
#define DPRINT_UNPACK(...) CRADLE_ON_UNPACK(CRADLE_PRINT_EITHER(__VA_ARGS__))
#define DPRINT_MATH(...) CRADLE_ON_MATH(CRADLE_PRINT_EITHER(__VA_ARGS__))
#define DPRINT_PACK(...) CRADLE_ON_PACK(CRADLE_PRINT_EITHER(__VA_ARGS__))

#define CRADLE_PRINT_EITHER(first, ...)                                                            \
    CRADLE_PRINT_ONE##__VA_OPT__(_AND_MORE)(first __VA_OPT__(, ) __VA_ARGS__)
#define CRADLE_PRINT_ONE(statements_or_format)                                                     \
    static_cast<void>((({ statements_or_format; }), ::cradle::LoneFormat<#statements_or_format>()))
#define CRADLE_PRINT_ONE_AND_MORE DEVICE_PRINT
