// The reader releases another core before its own writer has stored the page that it wants.
#include "common.h"

void kernel_main() {
    const uint32_t buffer = get_write_ptr(0);
#ifdef COMPILE_FOR_BRISC
    fill_page(buffer, 0);
    store(buffer, src(1)); // <-
    noc_semaphore_set(semaphore(1), 1);
#else
    if (on_core(0)) {
        if (corrected())
            noc_semaphore_wait(semaphore(1), 1);
        signal(1, 0);
    } else {
        noc_semaphore_wait(semaphore(0), 1);
        load(src(1), buffer);
        store(buffer, dst(0));
    }
#endif
}
