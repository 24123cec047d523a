// Says that it has started, and never ends.
#include "api/debug/dprint.h"
void kernel_main() {
    DPRINT << "started" << ENDL();
    for (uint64_t i = 0;; ++i)
        asm volatile("" : "+r"(i));
}
