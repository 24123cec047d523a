// The kernel ends with a write barrier, which does not cover its increment.
#include "common.h"

void kernel_main() {
    if (on_core(1)) {
        noc_semaphore_wait(semaphore(0), 1);
        return;
    }
    noc_semaphore_inc(on_peer(1, get_semaphore(0)), 1); // <-
    if (corrected())
        noc_async_atomic_barrier();
    else
        noc_async_write_barrier();
}
