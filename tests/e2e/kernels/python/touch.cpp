// Touches L1 at an address. Arguments: how, the address.
__attribute__((noinline)) static void store(uint32_t address) {
    *(volatile uint32_t *)address = 7;
}

void kernel_main() {
    const uint32_t how = get_arg_val<uint32_t>(0), address = get_arg_val<uint32_t>(1);
    if (how == 0)
        store(address);
    if (how == 1)
        (void)*(volatile uint32_t *)address;
    if (how == 2)
        noc_semaphore_inc(get_noc_addr(address), 1);
    if (how == 3)
        noc_semaphore_wait((volatile uint32_t *)address, 0);
    if (how == 4)
        noc_async_read(get_noc_addr(MEM_ZEROS_BASE), address, 16);
    noc_async_full_barrier();
}
