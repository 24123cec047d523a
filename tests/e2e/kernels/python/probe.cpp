// Moves bytes between the first pages of two tensors, and has a fault for each other verb.
// lint: -DNOTHING= -DSUM=3
#include "api/debug/dprint.h"
void kernel_main() {
    const auto arg = [](int index) { return get_arg_val<uint32_t>(index); };
    const uint32_t verb = arg(0), size = arg(3), l1 = get_write_ptr(0);
    if (verb == 4) {
        DPRINT << *(volatile uint32_t *)get_semaphore(1) << " "
               << get_named_compile_time_arg_val("n") << " " << NOTHING SUM << ENDL();
        return;
    }
    noc_async_read(get_noc_addr_from_bank_id<true>(0, arg(1)), l1, size);
    if (verb != 2)
        noc_async_read_barrier();
    if (verb == 1)
        (void)*(volatile uint32_t *)(l1 + size - 4);
    if (verb == 1 || verb == 2)
        return;
    noc_async_write(l1, get_noc_addr_from_bank_id<true>(0, arg(2)), size);
    noc_async_write_barrier();
    if (verb == 3)
        noc_semaphore_inc(get_noc_addr(get_semaphore(1)), 1);
}
