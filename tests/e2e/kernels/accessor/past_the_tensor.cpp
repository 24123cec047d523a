// Forms one address inside a sharded tensor and five outside it, and reads from one.
// lint: -DKERNEL_COMPILE_TIME_ARGS=1,4096,3,5,3,5,3,2,2,2,1,1,1
void kernel_main() {
    const uint32_t base = get_common_arg_val<uint32_t>(0);
    const auto tensor = TensorAccessor(TensorAccessorArgs<0>(), base);
    const uint32_t outside[] = {0, 0, 3};
    const volatile uint64_t addresses[] = {
        tensor.get_noc_addr(44),         tensor.get_noc_addr(45),
        tensor.get_noc_addr(UINT32_MAX), tensor.get_noc_addr(outside),
        tensor.get_shard_noc_addr(12),   tensor.pages(40, 50).begin()[5].noc_addr(),
    };
    noc_async_read(addresses[get_arg_val<uint32_t>(0)], get_write_ptr(0), 64); // <-
    noc_async_read_barrier();
}
