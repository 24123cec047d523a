// Writes the last two bytes of each page of a tensor.
void kernel_main() {
    const auto target = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
    const uint32_t last = get_local_cb_interface(0).fifo_page_size - sizeof(uint16_t);
    *reinterpret_cast<volatile uint16_t *>(get_write_ptr(0) + last) = 7;
    for (uint32_t page = 0; page < get_arg_val<uint32_t>(0); ++page)
        noc_async_write(get_write_ptr(0) + last, target.get_noc_addr(page, last), sizeof(uint16_t));
    noc_async_write_barrier();
}
