// After reserving, the producer fills the front of the buffer, not its back.
#include "common.h"

void kernel_main() {
    for (uint32_t page = 0; page < PAGES; ++page) {
        cb_reserve_back(0, 1);
        load(src(page), corrected() ? get_write_ptr(0) : get_read_ptr(0)); // <-
        cb_push_back(0, 1);
    }
}
