// In dynamic NOC mode, data and semaphores go through one command buffer, and share its state.
#include "common.h"

void kernel_main() {
    const uint32_t from = get_write_ptr(0), to = get_write_ptr(1);
    load(src(0), from);
    noc_async_write_one_packet_set_state(get_noc_addr(to), PAGE_BYTES);
    noc_semaphore_set_remote(get_semaphore(0), get_noc_addr(get_semaphore(1)));
    if (corrected())
        noc_async_write_one_packet_set_state(get_noc_addr(to), PAGE_BYTES);
    noc_async_write_one_packet_with_state(from, to); // <-
    noc_async_write_barrier();
    store(to, dst(0));
}
