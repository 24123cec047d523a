// Makes transfers of each kind, to banks and to cores, on both NOCs.
void kernel_main() {
    const auto data = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
    const uint32_t l1 = get_write_ptr(0), flag = get_semaphore(0);
    const uint32_t x = my_x[0], y = my_y[0];
    for (uint32_t page : {0, 8, 3}) {
        noc_async_read(data.get_noc_addr(page), l1, 256);
        noc_async_read_barrier();
    }
    noc_local_state_init(1);
    noc_async_write(l1, data.get_noc_addr(5, 0, 1), 64, 1);
    noc_async_write_multicast(l1, get_noc_multicast_addr(x + 1, y, x + 2, y, l1), 32, 2);
    noc_inline_dw_write(get_noc_addr(x + 1, y, l1 + 128), 7);
    noc_semaphore_inc(get_noc_addr(x + 2, y, flag), 1);
    noc_async_full_barrier();
    noc_async_write_barrier(1);
}
