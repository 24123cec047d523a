// In dynamic NOC mode, A2 reads, or in scenario 1 writes, on the NOC on which A sends a linked
// chain. lint:
// lint:
#include "scenarios.h"

void kernel_main() {
    if (ME == A) {
        fill(slot(0));
        noc_async_write_multicast(slot(0), on_b_and_c(slot(0)), PAGE, 2, true); // <-
        if (arg(FAULTY))
            noc_semaphore_set(sem(0), 1);
        noc_async_write_multicast(slot(0), on_b_and_c(slot(1)), PAGE, 2, false);
        if (!arg(FAULTY))
            noc_semaphore_set(sem(0), 1);
    } else if (ME == A2) {
        noc_semaphore_wait(sem(0), 1);
        if (arg(SCENARIO) == 0)
            noc_async_read(on(B, slot(4), 0), slot(4), PAGE, 0); // <-
        else
            noc_async_write(slot(4), on(B, slot(4), 0), PAGE, 0);
        noc_async_full_barrier(0);
    }
    noc_async_full_barrier();
}
