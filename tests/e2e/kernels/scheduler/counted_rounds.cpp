// Works for ever, or for a number of rounds, and prints a line for each.
#include "api/debug/dprint.h"

void kernel_main() {
    constexpr bool USES_L1 = get_compile_time_arg_val(0), IS_BOUNDED = get_compile_time_arg_val(1);
    auto *word = reinterpret_cast<volatile uint32_t *>(get_write_ptr(0)) + noc_index;
    const uint32_t rounds = get_common_arg_val<uint32_t>(0);
    for (uint32_t round = 0; !IS_BOUNDED || round != rounds; ++round) {
        DPRINT << round << ENDL();
        for (uint32_t i = 0; i < 100'000; ++i)
            asm volatile("");
        if constexpr (USES_L1)
            *word = *word + 1;
    }
}
