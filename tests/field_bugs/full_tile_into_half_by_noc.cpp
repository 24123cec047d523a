// A helper that assumes a full tile fills a buffer of half a tile, through the NOC.
#include "common.h"

void kernel_main() {
    const uint32_t bytes = corrected() ? get_local_cb_interface(0).fifo_page_size : 2048;
    load(src(0), get_write_ptr(0), bytes); // <-
}
