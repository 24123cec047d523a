// Nothing orders the coordinator's reset of its counter before the worker's increment.
#include "common.h"

void kernel_main() {
    if (on_core(1)) {
        signal(0, 0);
        return;
    }
    if (!corrected())
        noc_semaphore_set(semaphore(0), 0); // <-
    noc_semaphore_wait(semaphore(0), 1);
}
