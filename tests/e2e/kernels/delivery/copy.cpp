// Both ends of a copy. Unless its argument says so, it does not wait for its transfers.
constexpr auto in_args = TensorAccessorArgs<0>();
constexpr auto out_args = TensorAccessorArgs<in_args.next_compile_time_args_offset()>();

void kernel_main() {
    const bool careful = get_arg_val<uint32_t>(0);
    const auto in = TensorAccessor(in_args, get_common_arg_val<uint32_t>(0));
    const auto out = TensorAccessor(out_args, get_common_arg_val<uint32_t>(1));
    const uint32_t cores = get_arg_val<uint32_t>(1);
    for (uint32_t page = get_absolute_logical_x(); page < 12; page += cores) {
#ifdef COMPILE_FOR_NCRISC
        cb_reserve_back(0, 1);
        noc_async_read_page(page, in, get_write_ptr(0));
        if (careful)
            noc_async_read_barrier();
        cb_push_back(0, 1);
#else
        cb_wait_front(0, 1);
        noc_async_write_page(page, out, get_read_ptr(0));
        if (careful)
            noc_async_writes_flushed();
        cb_pop_front(0, 1);
#endif
    }
    noc_async_full_barrier();
}
