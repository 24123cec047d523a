// Writes one page of circular buffer 0 to a tensor. It polls the buffer, and never waits on it.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    const auto target = TensorAccessor(TensorAccessorArgs<0>(), get_arg_val<uint32_t>(0));
    while (!cb_pages_available_at_front(0, 1)) {
    }
    noc_async_write_page(0, target, get_read_ptr(0));
    noc_async_write_barrier();
    cb_pop_front(0, 1);
}
