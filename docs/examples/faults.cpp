// Copies a row to DRAM. Each define plants one of the faults of docs/findings.md.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    const auto row = TensorAccessor(TensorAccessorArgs<0>(), get_arg_val<uint32_t>(0));
    volatile uint32_t *words = reinterpret_cast<volatile uint32_t *>(get_write_ptr(0));
    for (uint32_t i = 0; i < 16; ++i)
        words[i] = i;
#if defined(WRONG_WORD)
    words[5] = 0;
#elif defined(SPIN)
    while (words[0] == 0) {
    }
#elif defined(WILD_POINTER)
    words[0] = *reinterpret_cast<volatile uint32_t *>(0x4000000);
#elif defined(SYSTEM_CALL)
    asm volatile("ecall");
#elif defined(FALSE_ASSERT)
    ASSERT(words[1] % 2 == 0);
#elif defined(LONG_CODE)
    asm volatile(".rept 5000; nop; .endr");
#endif
    noc_async_write_page(0, row, get_write_ptr(0));
    noc_async_write_barrier();
}
