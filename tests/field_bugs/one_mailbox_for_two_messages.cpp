// Two messages between the RISCs of a core have a flag each, but share one word.
#include "common.h"

void kernel_main() {
    for (uint32_t message = 0; message < 2; ++message) {
        volatile uint32_t *mailbox = at(get_write_ptr(0)) + (corrected() ? message : 0);
#ifdef COMPILE_FOR_NCRISC
        *mailbox = message; // <-
        noc_semaphore_set(semaphore(message), 1);
#else
        noc_semaphore_wait(semaphore(message), 1);
        load(src(*mailbox), get_write_ptr(1));
        store(get_write_ptr(1), dst(message));
#endif
    }
}
