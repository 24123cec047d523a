// Writes a shard on a core that has none, and reads into L1 far past a buffer.
// lint:
#include "scenarios.h"

void kernel_main() {
    if (ME != A)
        return;
    fill(slot(0));
    noc_async_write(slot(0), on(B, arg(FAULTY) ? arg(SHARD) : slot(0)), PAGE); // <-
    noc_async_read(page_of(SRC, 0), slot(arg(FAULTY) ? 1000 : 1), PAGE);       // <-
    noc_async_full_barrier();
}
