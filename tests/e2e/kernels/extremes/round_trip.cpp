// Numbers each page of a tensor through, and then adds 1 to what it reads back.
void kernel_main() {
    const uint32_t page = get_write_ptr(0), bytes = get_local_cb_interface(0).fifo_page_size;
    const auto target = TensorAccessor(TensorAccessorArgs<0>(), get_arg_val<uint32_t>(0));
    auto *words = reinterpret_cast<uint32_t *>(page);
    const uint32_t count = bytes / sizeof *words;
    for (uint32_t row = 0; row < get_arg_val<uint32_t>(1); ++row) {
        for (uint32_t i = 0; i < count; ++i)
            words[i] = row * count + i;
        noc_async_write(page, target.get_noc_addr(row), bytes);
        noc_async_write_barrier();
        noc_async_read(target.get_noc_addr(row), page + bytes, bytes);
        noc_async_read_barrier();
        for (uint32_t i = 0; i < count; ++i)
            words[i] = words[count + i] + 1;
        noc_async_write(page, target.get_noc_addr(row), bytes);
        noc_async_write_barrier();
    }
}
