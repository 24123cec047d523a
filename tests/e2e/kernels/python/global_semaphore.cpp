// Uses one word of L1 as a semaphore on a row of three cores.
#include "api/dataflow/dataflow_api.h"

enum Verb { COUNT, MULTICAST_ONE_VALUE, MULTICAST_TWO_VALUES };

void kernel_main() {
    const uint32_t verb = get_common_arg_val<uint32_t>(0);
    const uint32_t address = get_common_arg_val<uint32_t>(1);
    const uint32_t wanted = get_common_arg_val<uint32_t>(2);
    const uint32_t x = get_absolute_logical_x();
    const uint32_t last_x = my_x[0] - x + 2;
    auto *word = reinterpret_cast<volatile uint32_t *>(address);
    if (verb == COUNT && x == 2) {
        noc_semaphore_wait(word, wanted);
    } else if (verb == COUNT) {
        noc_semaphore_inc(get_noc_addr(last_x, my_y[0], address), 1);
        noc_async_atomic_barrier();
    } else if (x < 2) {
        noc_semaphore_set(word, verb == MULTICAST_ONE_VALUE ? 1 : 1 + x);
        noc_semaphore_set_multicast(
            address, get_noc_multicast_addr(last_x, my_y[0], last_x, my_y[0], address), 1);
        noc_async_write_barrier();
    }
}
