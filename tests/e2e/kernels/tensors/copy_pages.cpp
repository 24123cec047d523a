// Copies the pages of PAIRS pairs of tensors, whatever their placements.
// lint: -DPAIRS=1 -DKERNEL_COMPILE_TIME_ARGS=1,64,2,64,2,64
template <uint32_t Pair, uint32_t Offset>
void copy_from(uint32_t runtime_offset) {
    if constexpr (Pair < PAIRS) {
        using From = TensorAccessorArgs<Offset + 2>;
        using To = TensorAccessorArgs<From::next_compile_time_args_offset()>;
        const From words(runtime_offset);
        const TensorAccessor from(words, get_common_arg_val<uint32_t>(2 * Pair));
        const TensorAccessor to(To(), get_common_arg_val<uint32_t>(2 * Pair + 1));
        constexpr uint32_t bytes = get_compile_time_arg_val(Offset + 1);
        for (uint32_t page = 0; page < get_compile_time_arg_val(Offset); page++) {
            noc_async_read(from.get_noc_addr(page), get_write_ptr(0), bytes);
            noc_async_read_barrier();
            noc_async_write(get_write_ptr(0), to.get_noc_addr(page), bytes);
            noc_async_write_barrier();
        }
        copy_from<Pair + 1, To::next_compile_time_args_offset()>(
            words.next_common_runtime_args_offset());
    }
}
void kernel_main() {
    copy_from<0, 0>(2 * PAIRS);
}
