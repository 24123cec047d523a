// One end of a copy through CB 0: a block of pages for each barrier.
void kernel_main() {
    constexpr bool READS = get_compile_time_arg_val(0);
    const auto tensor = TensorAccessor(TensorAccessorArgs<1>(), get_common_arg_val<uint32_t>(0));
    const uint32_t block = get_arg_val<uint32_t>(0), first = get_arg_val<uint32_t>(1);
    const uint32_t end = first + get_arg_val<uint32_t>(2), bytes = get_tile_size(0);
    for (uint32_t page = first; page < end; page += block) {
        READS ? cb_reserve_back(0, block) : cb_wait_front(0, block);
        for (uint32_t i = 0; i < block; ++i) {
            if (READS)
                noc_async_read_page(page + i, tensor, get_write_ptr(0) + i * bytes);
            else
                noc_async_write_page(page + i, tensor, get_read_ptr(0) + i * bytes);
        }
        if (READS)
            noc_async_read_barrier(); // <-
        else
            noc_async_write_barrier();
        READS ? cb_push_back(0, block) : cb_pop_front(0, block);
    }
}
