// Prints each half of each counter, twice.
#include "api/debug/dprint.h"

#define PRINT_COUNTER(name)                                                                        \
    asm volatile("csrr %0, " name : "=r"(value));                                                  \
    DPRINT << value << ENDL()

void kernel_main() {
    uint32_t value;
    for (uint32_t round = 0; round < 2; ++round) {
        PRINT_COUNTER("cycle");
        PRINT_COUNTER("instret");
        PRINT_COUNTER("time");
        PRINT_COUNTER("cycleh");
        PRINT_COUNTER("instreth");
        PRINT_COUNTER("timeh");
    }
}
