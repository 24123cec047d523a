// As a reader, moves rows of a tensor into CB 0; as a writer, out of CB 16.
void kernel_main() {
    const auto rows = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
    const uint32_t first = get_arg_val<uint32_t>(0), count = get_arg_val<uint32_t>(1);
    for (uint32_t row = first; row < first + count; row++) {
#ifdef COMPILE_FOR_NCRISC
        cb_reserve_back(0, 1);
        noc_async_read_page(row, rows, get_write_ptr(0));
        noc_async_read_barrier();
        cb_push_back(0, 1);
#else
        cb_wait_front(16, 1);
        noc_async_write_page(row, rows, get_read_ptr(16));
        noc_async_write_barrier();
        cb_pop_front(16, 1);
#endif
    }
}
