// The sender may take two steps before the receiver looks for exactly the first.
#include "common.h"

void kernel_main() {
    if (on_core(0)) {
        signal(1, 0);
        signal(1, 0);
        return;
    }
    for (uint32_t step = 1; step <= 2; ++step) {
        if (corrected())
            noc_semaphore_wait_min(semaphore(0), step);
        else
            noc_semaphore_wait(semaphore(0), step); // <-
    }
}
