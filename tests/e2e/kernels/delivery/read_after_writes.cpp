// Reads back a word that it has just written twice, with no barrier between.
#include "out_page.h"

void kernel_main() {
    const uint64_t out = out_page();
    const uint32_t l1 = get_write_ptr(0);
    words(l1)[0] = 5;
    words(l1 + 64)[0] = 7;
    noc_async_write(l1, out, 4);
    noc_async_write(l1 + 64, out, 4);
    noc_async_read(out, l1 + 128, 4);
    noc_async_read_barrier();
    noc_async_write(l1 + 128, out + 64, 4);
    noc_async_write_barrier();
}
