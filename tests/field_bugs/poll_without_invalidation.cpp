// A word is polled by hand. With Blackhole's data cache on, the loop may never see it change.
#include "common.h"

void kernel_main() {
    if (on_core(0)) {
        signal(1, 0);
        return;
    }
    while (*semaphore(0) == 0) {
        if (corrected())
            invalidate_l1_cache();
    }
}
