// The third core multicasts a flag, for which all three spin.
#include "api/dataflow/dataflow_api.h"
void kernel_main() {
    auto *flag = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    if (get_arg_val<uint32_t>(0) == 2) {
        *flag = 1;
        const uint64_t all = get_noc_multicast_addr(1, 2, 2, 2, get_semaphore(0));
        noc_semaphore_set_multicast(get_semaphore(0), all, 2); // <-
        noc_async_write_barrier();
    }
    while (*flag == 0) {
    }
}
