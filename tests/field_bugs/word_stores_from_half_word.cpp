// A row of an odd number of 16-bit elements is padded with word stores.
#include "common.h"

void kernel_main() {
    const uint32_t row = get_write_ptr(0);
    uint32_t padding = row + get_arg_val<uint32_t>(0) * sizeof(uint16_t);
    load(src(0), row);
    if (corrected() && padding % 4 != 0) {
        *at<uint16_t>(padding) = 0;
        padding += 2;
    }
    for (; padding + 4 <= row + PAGE_BYTES; padding += 4)
        *at(padding) = 0; // <-
    store(row, dst(0));
}
