// Makes the address of shard or page INDEX with a call that upstream's headers get wrong.
// lint: -DINDEX=1
void kernel_main() {
    const uint32_t base = get_common_arg_val<uint32_t>(0);
#ifdef SHARD
    const auto tensor = TensorAccessor(TensorAccessorArgs<0>(), base);
    const uint64_t from = tensor.get_shard_noc_addr(std::array<uint32_t, 2>{INDEX, 0}); // <- SHARD
#else
    const uint64_t from = get_l1_noc_addr(INDEX, 64, base); // <- PAGE
#endif
    noc_async_read(from, get_write_ptr(0), 64);
    noc_async_read_barrier();
}
