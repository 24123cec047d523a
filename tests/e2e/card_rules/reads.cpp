// Reads that a card carries out, into row 0 of `out`, from row BANK of `in`.
// lint: -DBANK=0 -DTILE_X=17 -DTILE_Y=12
void kernel_main() {
    constexpr auto in_args = TensorAccessorArgs<0>();
    constexpr auto out_args = TensorAccessorArgs<in_args.next_compile_time_args_offset()>();
    const auto in = TensorAccessor(in_args, get_common_arg_val<uint32_t>(0));
    const auto out = TensorAccessor(out_args, get_common_arg_val<uint32_t>(1));
    const uint32_t row = get_write_ptr(0), address = in.get_noc_addr(BANK);
#ifdef TILE_X
    noc_async_read(get_noc_addr(TILE_X, TILE_Y, address), row, 128);
#else
    noc_async_read_one_packet(in.get_noc_addr(BANK), row, 64);
    noc_async_read_one_packet_with_state(address + 64, row + 64);
#endif
    noc_async_read_barrier();
    noc_async_write_page(0, out, row);
    noc_async_write_barrier();
}
