// Finds shards by their L1 banks, and counts in its own runtime arguments.
void kernel_main() {
    auto *args = reinterpret_cast<volatile uint32_t *>(get_arg_addr(0));
    for (; args[0] < 4; args[0]++)
        noc_async_read(get_noc_addr_from_bank_id<false>(args[2 + args[0]], args[1]),
                       get_write_ptr(0) + 64 * args[0], 64);
    noc_async_read_barrier();
    cb_push_back(0, 4);
}
