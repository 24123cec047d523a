// Fills a tensor of one page with VALUE. With ENDLESS it never returns; with NO_BARRIER it returns
// while an increment is under way, which is a warning.
#include "api/dataflow/dataflow_api.h"
#include "api/debug/dprint.h"
#include "value.h"

void kernel_main() {
    const auto out = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
    auto *page = reinterpret_cast<volatile uint32_t *>(get_write_ptr(0));
    for (uint32_t i = 0; i < 16; ++i)
        page[i] = VALUE;
    noc_async_write_page(0, out, get_write_ptr(0));
    noc_async_write_barrier();
#ifdef ENDLESS
    DPRINT("started\n");
    for (;;)
        page[0] = page[0] + 1;
#endif
#ifdef NO_BARRIER
    noc_semaphore_inc(get_noc_addr(get_write_ptr(0)), 1);
#endif
}
