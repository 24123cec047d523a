// Core (0,0) sets a semaphore on the next two cores with one inline multicast.
#ifndef POSTED
#define POSTED false
#endif

void kernel_main() {
    const uint32_t flag = get_semaphore(0), x = my_x[noc_index], y = my_y[noc_index];
    if (get_absolute_logical_x() > 0) {
        noc_semaphore_wait(reinterpret_cast<volatile uint32_t *>(flag), 7);
        return;
    }
    const uint64_t to = get_noc_multicast_addr(x + 1, y, x + 2, y, flag);
    constexpr uint8_t vc = NOC_MULTICAST_WRITE_VC;
    noc_inline_mcast_dw_write<InlineWriteDst::L1, POSTED>(to, 7, 0xF, noc_index, vc, 0, 2); // <-
    noc_async_full_barrier();
}
