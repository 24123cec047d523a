// A page is pushed while it is being multicast, so the next fill lands on bytes not yet sent.
#include "common.h"

void kernel_main() {
    const uint32_t copies = get_write_ptr(1);
    if (on_core(1)) {
        noc_semaphore_wait(semaphore(0), 1);
        for (uint32_t page = 0; page < PAGES; ++page)
            store(copies + page * PAGE_BYTES, dst(page));
        return;
    }
    for (uint32_t page = 0; page < PAGES; ++page) {
        cb_reserve_back(0, 1);
        load(src(page), get_write_ptr(0));
        const uint64_t peers = on_cores_up_to(1, 0, copies + page * PAGE_BYTES);
        noc_async_write_multicast(get_write_ptr(0), peers, PAGE_BYTES, 1); // <-
        if (corrected())
            noc_async_writes_flushed();
        cb_push_back(0, 1);
    }
    noc_async_write_barrier();
    signal(1, 0);
}
