// A helper that assumes a full tile fills a buffer of half a tile, with the core's own stores.
#include "common.h"

void kernel_main() {
    const uint32_t bytes = corrected() ? get_local_cb_interface(0).fifo_page_size : 2048;
    fill_page(get_write_ptr(0), 0, bytes / sizeof(uint32_t)); // <-
}
