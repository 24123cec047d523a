// Writes what arrives in circular buffer 16 to this core's pages of a tensor.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    const auto target = TensorAccessor(TensorAccessorArgs<0>(), get_arg_val<uint32_t>(0));
    const uint32_t first = get_arg_val<uint32_t>(1);
    const uint32_t count = get_arg_val<uint32_t>(2);

    for (uint32_t page = first; page < first + count; ++page) {
        cb_wait_front(16, 1);
        noc_async_write_page(page, target, get_read_ptr(16));
        noc_async_writes_flushed();
        cb_pop_front(16, 1);
    }
    noc_async_write_barrier();
}
