// Stores into a page that a read has yet to fill. Only QEMU's plugin can see that.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    const auto source = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
    cb_reserve_back(0, 1);
    noc_async_read_page(0, source, get_write_ptr(0));
    *reinterpret_cast<volatile uint32_t *>(get_write_ptr(0)) = 1;
    noc_async_read_barrier();
}
