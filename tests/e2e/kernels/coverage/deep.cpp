// Without optimisation this needs more stack than the board has, and far more instructions.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    uint32_t table[3000];
    for (uint32_t i = 0; i < 3000; ++i)
        table[i] = i; // 3000
#ifdef OVERFLOW
    noc_async_write_barrier();
    asm volatile("" : : "r"(table) : "memory");
#endif
}
