// An answer is polled for by hand. With Blackhole's data cache on, the loop never sees it arrive.
#include "common.h"

void kernel_main() {
    if (on_core(0)) {
        noc_semaphore_wait(semaphore(0), 1);
        signal(1, 0);
        return;
    }
    const bool invalidates = corrected();
    volatile uint32_t *answer = semaphore(0);
    set_l1_data_cache<true>();
    signal(0, 0);
    while (*answer == 0) { // <-
        if (invalidates)   // <-
            invalidate_l1_cache();
    }
    set_l1_data_cache<false>();
}
