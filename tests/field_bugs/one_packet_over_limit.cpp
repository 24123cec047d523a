// A one-packet read of 16 KiB fits on Blackhole, but not on Wormhole.
#include "common.h"

void kernel_main() {
    constexpr uint32_t BYTES = 16384;
    if (corrected())
        noc_async_read(src(0), get_write_ptr(0), BYTES);
    else
        noc_async_read_one_packet(src(0), get_write_ptr(0), BYTES); // <-
    noc_async_read_barrier();
    store(get_write_ptr(0), dst(0), BYTES);
}
