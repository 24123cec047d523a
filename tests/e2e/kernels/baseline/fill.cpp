// Fills a page with its argument. NOPS makes it slower.
void kernel_main() {
    const auto out = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(1));
    const uint32_t value = get_common_arg_val<uint32_t>(0), l1 = get_write_ptr(0);
    ASSERT(value != 13);
    for (uint32_t i = 0; i < 1024; ++i)
        reinterpret_cast<volatile uint32_t *>(l1)[i] = value;
    noc_async_write(l1, out.get_noc_addr(0), 4096);
    noc_async_write_barrier();
#ifdef NOPS
    asm volatile(".rept 100\n nop\n .endr");
#endif
}
