// Prints lines that XML cannot hold as they are, and writes its argument to a tensor.
#include "api/debug/dprint.h"
void kernel_main() {
    for (uint32_t i = 0; i < get_arg_val<uint32_t>(1); ++i)
        DPRINT << "line " << i << " <&]]>\"\x01\xff\xef\xbf\xbf" << ENDL();
    const auto out = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
    *reinterpret_cast<volatile uint32_t *>(get_write_ptr(0)) = get_arg_val<uint32_t>(0);
    noc_async_write(get_write_ptr(0), out.get_noc_addr(0), 4);
    noc_async_write_barrier();
}
