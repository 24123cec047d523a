// Has a variable that nothing uses. Its test repeats the increment to fill the stack.
#include "api/dataflow/dataflow_api.h"
void kernel_main() {
    const uint32_t unused = get_arg_val<uint32_t>(0) + 1;
    noc_semaphore_inc(get_noc_addr(get_semaphore(0)), 1);
    noc_async_atomic_barrier(); // <-
}
