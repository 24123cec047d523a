// Setting a semaphore by multicast is a write, and an atomic barrier does not wait for it.
#include "common.h"

void kernel_main() {
    if (!on_core(0))
        return;
    noc_semaphore_set(semaphore(0), 1);
    noc_semaphore_set_multicast(get_semaphore(0), on_cores_up_to(1, 0, get_semaphore(0)), 1); // <-
    if (corrected())
        noc_async_write_barrier();
    else
        noc_async_atomic_barrier();
}
