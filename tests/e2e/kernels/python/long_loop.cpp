// Prints before and after a loop that is long enough to interrupt.
#include "api/debug/dprint.h"
void kernel_main() {
    DPRINT << "started" << ENDL();
    for (volatile uint32_t i = 0; i < 4'000'000'000; i = i + 1) {
    }
    DPRINT << "ended" << ENDL();
}
