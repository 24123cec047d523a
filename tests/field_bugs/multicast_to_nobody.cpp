// The general multicast path runs on a grid of one core, where a local copy is needed.
#include "common.h"

void kernel_main() {
    const uint32_t from = get_write_ptr(0), to = get_write_ptr(1);
    load(src(0), from);
    if (corrected())
        noc_async_write(from, get_noc_addr(to), PAGE_BYTES);
    else
        noc_async_write_multicast(from, on_cores_up_to(0, 0, to), PAGE_BYTES, 0); // <-
    noc_async_write_barrier();
    store(to, dst(0));
}
