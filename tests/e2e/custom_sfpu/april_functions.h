// Stands for the functions of a checkout of April 2026, in which a load's mode is a number.
#pragma once

namespace ckernel::sfpu {

template <bool approximate, bool is_32_bit, int vectors>
void calculate_sigmoid() {
    constexpr uint8_t mode = INT32;
    for (int i = 0; i < vectors; i++)
        dst_reg[i] = float{mode};
}

template <bool approximate, int operation, int vectors>
void calculate_binop_with_scalar(uint32_t scalar) {
    for (int i = 0; i < vectors; i++)
        dst_reg[i] = static_cast<float>(operation + scalar);
}

} // namespace ckernel::sfpu
