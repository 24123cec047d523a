// A stateful one-packet copy takes its length from the shape, which has outgrown a packet.
#include "common.h"

void kernel_main() {
    const uint32_t row_bytes = get_arg_val<uint32_t>(0), from = get_write_ptr(0),
                   to = get_write_ptr(1);
    load(src(0), from, row_bytes);
    if (corrected() && row_bytes > NOC_MAX_BURST_SIZE) {
        noc_async_read(get_noc_addr(from), to, row_bytes);
    } else {
        noc_async_read_one_packet_set_state(get_noc_addr(from), row_bytes);
        noc_async_read_one_packet_with_state(from, to); // <-
    }
    noc_async_read_barrier();
    store(to, dst(0), row_bytes);
}
