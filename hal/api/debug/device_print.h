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

// Only on the RISC that uses that NOC.
#define DEVICE_PRINT_DATA0(...) (NOC_INDEX == 0 ? DEVICE_PRINT(__VA_ARGS__) : void())
#define DEVICE_PRINT_DATA1(...) (NOC_INDEX == 1 ? DEVICE_PRINT(__VA_ARGS__) : void())

// Only on the RISCs of a compute kernel, so never here.
#define DEVICE_PRINT_UNPACK(...)
#define DEVICE_PRINT_MATH(...)
#define DEVICE_PRINT_PACK(...)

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
