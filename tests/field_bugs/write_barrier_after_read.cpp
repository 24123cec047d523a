// A page is cleared by a read from the zeros region, and a write barrier does not wait for that.
#include "common.h"

void kernel_main() {
    cb_reserve_back(0, 1);
    noc_async_read(get_noc_addr(MEM_ZEROS_BASE), get_write_ptr(0), PAGE_BYTES); // <-
    if (corrected())
        noc_async_read_barrier();
    else
        noc_async_write_barrier();
    cb_push_back(0, 1);
    noc_async_read_barrier();
}
