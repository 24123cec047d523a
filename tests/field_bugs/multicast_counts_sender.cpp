// The count of destinations includes the sender, whom a plain multicast skips.
#include "common.h"

void kernel_main() {
    if (!on_core(0, 0))
        return;
    const uint32_t buffer = get_write_ptr(0), count = corrected() ? 3 : 4;
    load(src(0), buffer);
    noc_async_write_multicast(buffer, on_cores_up_to(1, 1, buffer), PAGE_BYTES, count); // <-
    noc_async_write_barrier();
}
