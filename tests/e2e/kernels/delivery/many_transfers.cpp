// Has more transfers in flight than the engine has room for.
#include "out_page.h"

void kernel_main() {
    const uint64_t out = out_page();
    const uint32_t l1 = get_write_ptr(0);
    constexpr uint32_t COUNT = 5000, COPY = 1 << 17;
    for (uint32_t i = 0; i < 4 * COUNT; ++i)
        words(l1)[i] = i;
    for (uint32_t i = 0; i < COUNT; ++i)
        noc_async_read(get_noc_addr(l1 + 16 * i), l1 + COPY + 16 * i, 16);
    // The newest thousand are still in flight.
    ASSERT(words(l1 + COPY)[4 * (COUNT - 1000)] != 4 * (COUNT - 1000));
    noc_async_read_barrier();
    for (uint32_t i = 0; i < COUNT; ++i)
        noc_async_write(l1 + COPY + 16 * i, out + 16 * i, 16);
    noc_async_write_barrier();
}
