// One column of a tile is written, and the consumer takes all of it.
#include "common.h"

void kernel_main() {
    cb_reserve_back(0, 1);
    const uint32_t tile = get_write_ptr(0);
    if (corrected())
        fill_page(tile, 0, 32 * 32);
    for (uint32_t row = 0; row < 32; ++row)
        at(tile)[row * 32] = row;
    cb_push_back(0, 1); // <-
}
