// The host has gained a scalar before the words of the last accessor, and the kernel still decodes
// them from the old index.
#include "common.h"

template <uint32_t FirstArgument>
uint64_t input(uint32_t page) {
    const uint32_t base = get_common_arg_val<uint32_t>(1);
    return TensorAccessor(TensorAccessorArgs<FirstArgument>(), base, PAGE_BYTES).get_noc_addr(page);
}

void kernel_main() {
    constexpr uint32_t SCALAR = DST_ARGS.next_compile_time_args_offset();
    for (uint32_t page = 0; page < PAGES; ++page) {
        load(corrected() ? input<SCALAR + 1>(page) : input<SCALAR>(page), get_write_ptr(0)); // <-
        store(get_write_ptr(0), dst(page));                                                  // <-
    }
}
