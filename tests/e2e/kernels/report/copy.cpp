// Copies a row. Each bit of its first common argument plants a fault.
[[gnu::noinline]] void fetch(uint64_t from, uint32_t to) {
    noc_async_read(from, to, 64);
}
void kernel_main() {
    const uint32_t faults = get_common_arg_val<uint32_t>(0), buffer = get_write_ptr(0);
    const auto src = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(1));
    const auto dst = TensorAccessor(TensorAccessorArgs<2>(), get_common_arg_val<uint32_t>(2));
    if (faults & 1)
        fetch(src.get_noc_addr(1 + get_absolute_logical_x()), buffer);
    if (faults & 2)
        fetch(src.get_noc_addr(2), buffer + 64);
    if (faults & 4)
        cb_wait_front(0, 1);
    noc_async_read_barrier();
    fetch(src.get_noc_addr(0), buffer);
    noc_async_read_barrier();
    if (!(faults & 8))
        noc_async_write(buffer, dst.get_noc_addr(0), 64);
    noc_async_write_barrier();
    if (faults & 16)
        noc_async_read(src.get_noc_addr(0), buffer, 64);
}
