// With pages of 544 bytes, the second slot of the buffer is off the alignment that DRAM needs.
#include "common.h"

void kernel_main() {
    constexpr uint32_t TILE_BYTES = 544;
    for (uint32_t page = 0; page < 2; ++page) {
        const uint32_t slot = get_write_ptr(0) + page * TILE_BYTES, staging = get_write_ptr(1);
        if (corrected()) {
            load(src(page), staging, TILE_BYTES);
            load(get_noc_addr(staging), slot, TILE_BYTES);
        } else {
            load(src(page), slot, TILE_BYTES); // <-
        }
        store(slot, dst(page), TILE_BYTES);
    }
}
