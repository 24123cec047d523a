// Core 1 waits for a page by a flag in a tensor, which outlives the launch unless it is lowered.
// lint:
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    const bool lowers_flag = get_common_arg_val<uint32_t>(0);
    const uint32_t flag = get_common_arg_val<uint32_t>(1), page = get_write_ptr(0);
    const uint32_t x = get_common_arg_val<uint32_t>(2), y = get_common_arg_val<uint32_t>(3);
    if (get_absolute_logical_x() == 0) {
        noc_async_write(MEM_ZEROS_BASE, get_noc_addr(x, y, page), 64); // <-
        noc_async_write_barrier();
        noc_semaphore_inc(get_noc_addr(x, y, flag), 1);
        noc_async_atomic_barrier();
        return;
    }
    noc_semaphore_wait_min(reinterpret_cast<volatile uint32_t *>(flag), 1);
    *reinterpret_cast<volatile uint32_t *>(page) += 1; // <-
    if (lowers_flag)
        noc_semaphore_set(reinterpret_cast<volatile uint32_t *>(flag), 0);
}
