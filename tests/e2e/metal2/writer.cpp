// Writes the pages that come. A TT_KERNEL in a comment, or in "TT_KERNEL", marks nothing.
// lint: -include tests/lint/bindings.h
template <uint32_t bytes>
TT_KERNEL void write_pages(uint32_t first, const uint32_t count) {
    const auto target = TensorAccessor(tensor::target);
    DataflowBuffer pages(dfb::pages);
    Noc noc;
    for (uint32_t page = first; page < first + count; page++) {
        pages.wait_front(1);
        noc.async_write(pages, target, bytes, {}, {.page_id = page}); // <-
        noc.async_write_barrier();
        pages.pop_front(1);
    }
}
