// The program has three cores of a square, and the multicast covers all four.
#include "common.h"

void kernel_main() {
    if (!on_core(0, 0))
        return;
    const uint32_t buffer = get_write_ptr(0);
    load(src(0), buffer);
    noc_async_write_multicast(buffer, on_cores_up_to(1, 1, buffer), PAGE_BYTES, 3); // <-
    noc_async_write_barrier();
}
