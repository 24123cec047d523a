// Adds one to the first word of a page, in the room that an L1 tensor has on this core.
void kernel_main() {
    const uint32_t scratch = get_arg_val<uint32_t>(0) + get_arg_val<uint32_t>(3);
    const InterleavedAddrGen<true> source{get_arg_val<uint32_t>(1), 64};
    const InterleavedAddrGen<true> target{get_arg_val<uint32_t>(2), 64};
    noc_async_read(source.get_noc_addr(0), scratch, 64); // <-
    noc_async_read_barrier();
    *reinterpret_cast<volatile uint32_t *>(scratch) += 1;
    noc_async_write(scratch, target.get_noc_addr(0), 64);
    noc_async_write_barrier();
}
