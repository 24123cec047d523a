// Both RISCs wait for one token, and the first to see it pops it.
#include "common.h"

void kernel_main() {
    cb_wait_front(0, 1); // <-
#ifdef COMPILE_FOR_BRISC
    if (corrected())
        noc_semaphore_wait(semaphore(0), 1);
    cb_pop_front(0, 1);
#else
    noc_semaphore_set(semaphore(0), 1);
#endif
}
