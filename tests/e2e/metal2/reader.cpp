// Pushes this core's pages of a tensor. It includes nothing: the bindings bring their classes.
// lint: -include tests/lint/bindings.h
void kernel_main() {
    constexpr uint32_t block = get_arg(args::block);
    const uint32_t first = get_arg(args::first);
    const auto source = TensorAccessor(tensor::source);
    DataflowBuffer pages(dfb::pages);
    const uint32_t bytes = pages.get_entry_size();
    Noc noc;
    for (uint32_t page = first; page < first + get_arg(args::count); page += block) {
        pages.reserve_back(block);
        for (uint32_t i = 0; i < block; i++)
            noc.async_read(source, pages, bytes, {.page_id = page + i},
                           {.offset_bytes = i * bytes});
        noc.async_read_barrier();
        pages.push_back(block);
    }
}
