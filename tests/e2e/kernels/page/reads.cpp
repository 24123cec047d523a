// Reads a tensor's pages one at a time.
#include "api/dataflow/dataflow_api.h"
#include "tools/profiler/kernel_profiler.hpp"

void kernel_main() {
    const TensorAccessor input(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0), 2048);
    for (uint32_t page = 0; page < get_arg_val<uint32_t>(0); ++page) {
        DeviceZoneScopedN("one page");
        noc_async_read_page(page, input, get_write_ptr(0));
        noc_async_read_barrier();
    }
#ifdef HANGS
    cb_wait_front(0, 1);
#endif
}
