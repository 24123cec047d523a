// Writes runs of many lengths, at every offset.
#include "out_page.h"

void kernel_main() {
    const uint64_t out = out_page();
    const uint32_t l1 = get_write_ptr(0);
    auto *bytes = reinterpret_cast<uint8_t *>(l1);
    for (uint32_t i = 0; i < 1024; ++i)
        bytes[i] = i % 251 + 1;
    for (uint32_t n = 0; n < 64; ++n)
        noc_async_write(l1 + n % 16, out + 1024 * n + n % 16, 1 + 13 * n);
    noc_async_write_barrier();
}
