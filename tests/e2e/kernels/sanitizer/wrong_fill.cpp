// Fills a buffer with copies of the wrong 64 bytes, and sends a part of it.
// lint:
#include "scenarios.h"

void kernel_main() {
    if (ME != A)
        return;
    const uint64_t from = page_of(SRC, 1) + 64;
    const uint32_t first = slot(0), end = first + 2 * PAGE * (arg(NOC_Y) > 0);
    for (uint32_t to = first; to < end; to += 64)
        noc_async_read(from, to, 64); // <-
    noc_async_read_barrier();
    noc_async_write(first + 3 * 64 + 16, page_of(DST, 0), PAGE); // <-
    noc_async_write_barrier();
}
