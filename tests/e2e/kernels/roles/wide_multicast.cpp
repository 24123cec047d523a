// Multicasts a word to its semaphore, and BYTES to a tensor, on the two cores to its right.
// lint: -DBYTES=64
void kernel_main() {
    const uint32_t tensor = get_common_arg_val<uint32_t>(0), flag = get_semaphore(0);
    const uint64_t others = get_noc_multicast_addr(my_x[0] + 1, my_y[0], my_x[0] + 2, my_y[0], 0);
    noc_async_write_multicast(MEM_ZEROS_BASE, others | tensor, BYTES, 2);
    noc_semaphore_set_multicast(flag, others | flag, 2);
    noc_async_write_barrier();
}
