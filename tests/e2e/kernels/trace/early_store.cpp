// Stores to a page ahead of its read's barrier.
// lint:
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    const uint32_t page = get_write_ptr(0);
    noc_async_read(get_noc_addr(MEM_ZEROS_BASE), page, 64); // <-
    *reinterpret_cast<volatile uint32_t *>(page) = 1;
    noc_async_read_barrier();
}
