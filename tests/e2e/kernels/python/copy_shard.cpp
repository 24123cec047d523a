// Copies bytes within its L1. Common arguments: from, to, size.
void kernel_main() {
    noc_async_read(get_noc_addr(get_common_arg_val<uint32_t>(0)), get_common_arg_val<uint32_t>(1),
                   get_common_arg_val<uint32_t>(2));
    noc_async_read_barrier();
}
