// Fetches the wrong page, and passes it on by memcpy and by way of the core's own L1.
// lint:
#include "scenarios.h"

void kernel_main() {
    if (ME != A)
        return;
    noc_async_read(page_of(SRC, 0), slot(0), PAGE);
    noc_async_read(page_of(SRC, 1) + 64, slot(1), PAGE - 64); // <-
    noc_async_read_barrier();
    memcpy(bytes(slot(0) + 32), bytes(slot(1) + 16), 64);
    noc_async_read(on(A, slot(0)), slot(2), PAGE);
    noc_async_read_barrier();
    noc_async_write(slot(2), page_of(DST, 0), PAGE); // <-
    noc_async_write_barrier();
}
