// Printing with a format, as in the {fmt} library: DEVICE_PRINT("page {} at {:#x}\n", id, address).
#pragma once

#include "api/debug/dprint_tile.h"
#include "cradle/print.h"

#define CTSTR(literal) (+::cradle::text_data<::cradle::Literal(literal)>.chars)

#ifdef FORCE_DPRINT_OFF
#define DEVICE_PRINT(format, ...) void()
#else
#define DEVICE_PRINT(format, ...) ::cradle::print_checked<format>(__VA_ARGS__)
#endif

// A block, as upstream's prints are, so that a kernel may leave out the semicolon.
#define CRADLE_STATEMENT(...)                                                                      \
    { __VA_ARGS__; }

// The RISCs on which the forms below print. A compute kernel's threads use no NOC.
#ifdef COMPILE_FOR_TRISC
#define CRADLE_ON_NOC(noc, ...) void()
#else
#define CRADLE_ON_NOC(noc, ...) (NOC_INDEX == noc ? __VA_ARGS__ : void())
#endif

#ifdef TRISC_UNPACK
#define CRADLE_ON_UNPACK CRADLE_STATEMENT
#else
#define CRADLE_ON_UNPACK(...)
#endif

#ifdef TRISC_MATH
#define CRADLE_ON_MATH CRADLE_STATEMENT
#else
#define CRADLE_ON_MATH(...)
#endif

#ifdef TRISC_PACK
#define CRADLE_ON_PACK CRADLE_STATEMENT
#else
#define CRADLE_ON_PACK(...)
#endif

#define DEVICE_PRINT_DATA0(...) CRADLE_ON_NOC(0, DEVICE_PRINT(__VA_ARGS__))
#define DEVICE_PRINT_DATA1(...) CRADLE_ON_NOC(1, DEVICE_PRINT(__VA_ARGS__))
#define DEVICE_PRINT_UNPACK(...) CRADLE_ON_UNPACK(DEVICE_PRINT(__VA_ARGS__))
#define DEVICE_PRINT_MATH(...) CRADLE_ON_MATH(DEVICE_PRINT(__VA_ARGS__))
#define DEVICE_PRINT_PACK(...) CRADLE_ON_PACK(DEVICE_PRINT(__VA_ARGS__))

// `Words` words that hold elements of a DataFormat.
template <uint16_t Words>
struct dp_typed_array_t : cradle::PrintArray {
    dp_typed_array_t(uint16_t type, const uint32_t *ptr)
        : PrintArray{type, reinterpret_cast<uintptr_t>(ptr), Words * sizeof *ptr} {}
};

struct bf16_t : cradle::PrintItem<CRADLE_PRINT_FLOAT> {
    constexpr bf16_t(uint16_t value) : PrintItem{uint32_t{value} << 16} {}
};

namespace cradle {

template <DataFormat Format>
struct BlockFloat {
    uint16_t val;

    constexpr BlockFloat(uint16_t both) : val(both) {}
    constexpr BlockFloat(uint8_t exponent, uint8_t mantissa) : val(mantissa << 8 | exponent) {}

    void print() const { print_item(CRADLE_PRINT_BLOCK_FLOAT, static_cast<uint32_t>(Format), val); }
};

} // namespace cradle

using bf8_t = cradle::BlockFloat<DataFormat::Bfp8_b>;
using bf4_t = cradle::BlockFloat<DataFormat::Bfp4_b>;
