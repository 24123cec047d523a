// Copies pages between interleaved tensors. Arguments: from, to, first, count, a page to misread.
// lint: -DUSES_DRAM=1 -DPADDING=2
template <bool IN_DRAM>
static void copy(uint32_t from, uint32_t to, uint32_t page, uint32_t read) {
    const InterleavedAddrGen<IN_DRAM> source = {get_arg_val<uint32_t>(from), 4096};
    const InterleavedAddrGen<IN_DRAM> target = {get_arg_val<uint32_t>(to), 4096};
    noc_async_read(source.get_noc_addr(read), get_write_ptr(0), 4096);
    noc_async_read_barrier();
    noc_async_write(get_write_ptr(0), target.get_noc_addr(page), 4096);
    noc_async_write_barrier();
}

void kernel_main() {
    const uint32_t first = get_arg_val<uint32_t>(2), end = first + get_arg_val<uint32_t>(3);
    for (uint32_t page = first; page < end; ++page)
        copy<USES_DRAM != 0>(0, 1, page, page == get_arg_val<uint32_t>(4) ? 0 : page);
    for (int i = 0; i < PADDING; ++i)
        asm volatile("nop");
}
