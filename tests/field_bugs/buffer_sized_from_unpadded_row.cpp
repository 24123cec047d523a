// The buffer has eight rows of 24 bytes, and the kernel steps by the aligned 32.
#include "common.h"

void kernel_main() {
    constexpr uint32_t ROWS = 8, ROW_BYTES = 24, STRIDE = 32;
    for (uint32_t row = 0; row < ROWS; ++row)
        load(src(row), get_write_ptr(0) + row * STRIDE, ROW_BYTES); // <-
    for (uint32_t row = 0; row < ROWS; ++row)
        store(get_write_ptr(0) + row * STRIDE, dst(row), ROW_BYTES);
}
