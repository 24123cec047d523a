// A page is popped while a read still copies it, so the producer may refill it first.
#include "common.h"

void kernel_main() {
    for (uint32_t page = 0; page < PAGES; ++page) {
        cb_wait_front(0, 1);
        noc_async_read(get_noc_addr(get_read_ptr(0)), get_write_ptr(1), PAGE_BYTES); // <-
        if (corrected())
            noc_async_read_barrier();
        cb_pop_front(0, 1);
        noc_async_read_barrier();
        store(get_write_ptr(1), dst(page));
    }
}
