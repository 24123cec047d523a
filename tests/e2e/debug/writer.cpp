// Drains CB 0 into a tensor. Tests find lines by their labels.
#include "api/dataflow/dataflow_api.h"

void kernel_main() { // main
    const auto target = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
    const uint32_t first = get_arg_val<uint32_t>(0);
    for (uint32_t page = first; page < first + 3; ++page) {  // loop
        cb_wait_front(0, 1);                                 // wait
        noc_async_write_page(page, target, get_read_ptr(0)); // write
        noc_async_write_barrier();                           // barrier
        cb_pop_front(0, 1);                                  // pop
    }
} // end
