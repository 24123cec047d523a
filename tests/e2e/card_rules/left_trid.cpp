// The first program tags a write and, with FAULT, leaves the id set. The last one multicasts.
// lint: -DFAULT=1
void kernel_main() {
    const uint32_t word = get_semaphore(0), x = my_x[noc_index] + 1, y = my_y[noc_index];
    switch (get_arg_val<uint32_t>(0)) {
    case 0:
        noc_async_write_one_packet_with_trid(word, get_noc_addr(x, y, word), 4, 5); // <- SET
        noc_async_write_barrier_with_trid(5);
        if (!FAULT)
            noc_async_write_set_trid(0);
        break;
    case 1:
        noc_async_write_multicast(word, get_noc_multicast_addr(x, y, x, y, word), 4, 1); // <- USED
        noc_async_write_barrier();
        break;
    case 2:
        noc_async_write_set_trid(0);
        break;
    default:
        break;
    }
}
