// A writer from before TensorAccessor.
void kernel_main() {
    uint32_t dst_addr = get_arg_val<uint32_t>(0);
    uint32_t stick_size = get_arg_val<uint32_t>(1);
    uint32_t num_sticks = get_arg_val<uint32_t>(2);
    constexpr bool dst_is_dram = get_compile_time_arg_val(0) == 1;
    const InterleavedAddrGen<dst_is_dram> s = {.bank_base_address = dst_addr,
                                               .page_size = stick_size};
    for (uint32_t i = 0; i < num_sticks; ++i) {
        cb_wait_front(16, 1);
        noc_async_write(get_read_ptr(16), get_noc_addr(i, s), stick_size);
        noc_async_write_barrier();
        cb_pop_front(16, 1);
    }
}
