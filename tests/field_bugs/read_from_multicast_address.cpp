// A gather reads from the address of the whole rectangle, not from that of each core.
#include "common.h"

void kernel_main() {
    const uint32_t own = get_write_ptr(0), gathered = get_write_ptr(1);
    fill_page(own, get_absolute_logical_x());
    if (on_core(1)) {
        signal(0, 0);
        return;
    }
    noc_semaphore_wait(semaphore(0), 1);
    for (uint32_t x = 0; x < 2; ++x) {
        const uint64_t from = corrected() ? on_peer(x, own) : on_cores_up_to(1, 0, own);
        noc_async_read_one_packet(from, gathered, PAGE_BYTES); // <-
        noc_async_read_barrier();
        store(gathered, dst(x));
    }
}
