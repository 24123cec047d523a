// Orders that work in practice, but that the hardware does not promise, unless `faulty` is 0.
// lint:
#include "scenarios.h"

RULE(two_writes_on_one_path, "race") {
    noc_async_read(page_of(SRC, 0), slot(0), PAGE);
    noc_async_read_barrier();
    noc_async_write(slot(0), page_of(DST, 0), PAGE); // <-
    if (!faulty)
        noc_async_write_barrier();
    noc_async_write(slot(0), page_of(DST, 0), 16); // <-
}

RULE(transfer_overtakes_stores, "race") {
    for (uint32_t i = 0; i < 16; i++)
        words(slot(0))[i] = i; // <-
    if (!faulty)
        use(words(slot(0))[15]);
    noc_async_read(on(A, slot(0)), slot(1), 64);   // <-
    noc_async_write(slot(0), page_of(DST, 0), 64); // <-
}

void kernel_main() {
    if (ME != A)
        return;
    (arg(SCENARIO) ? transfer_overtakes_stores : two_writes_on_one_path)(arg(FAULTY));
    noc_async_full_barrier();
}
