// One use of a command buffer for each value of RULE: wrong with FAULT, and corrected without.
// lint: -DRULE=POSTED_STATE -DFAULT=1
#include "api/dataflow/noc_semaphore.h"

enum Rule {
    POSTED_STATE,
    POSTED_CALL,
    AFTER_POSTED_WRITE,
    AFTER_INCREMENT,
    OTHER_NOC,
    INLINE_STATE,
    RELAY,
    RELAY_MULTICAST,
    UNSENT_WRITE,
    UNSENT_POSTED_WRITE,
};

constexpr uint32_t BYTES = 64;

void kernel_main() {
    const uint32_t from = get_write_ptr(0), to = get_write_ptr(1);
    const uint64_t flag = get_noc_addr(get_semaphore(0)), there = get_noc_addr(to);
    const Semaphore<> source(0), target(FAULT ? 0 : 1);
    const uint32_t x = my_x[noc_index] + 1, y = my_y[noc_index];
    switch (RULE) {
    case POSTED_STATE:
        noc_async_write_one_packet_set_state<FAULT>(there, BYTES);
        noc_async_write_one_packet_with_state(from, to); // <- POSTED_STATE
        break;
    case POSTED_CALL:
        noc_async_write_one_packet_set_state<!FAULT>(there, BYTES);
        noc_async_write_one_packet_with_state<true>(from, to); // <- POSTED_CALL
        break;
    case AFTER_POSTED_WRITE:
        noc_async_write_one_packet_set_state(there, BYTES);
        noc_async_write_one_packet<true, FAULT>(from, get_noc_addr(to + BYTES), BYTES);
        noc_async_write_one_packet_with_state(from, to); // <- AFTER_POSTED_WRITE
        break;
    case AFTER_INCREMENT:
        noc_async_read_set_state(get_noc_addr(from));
        noc_semaphore_inc(flag, 1);
        if (!FAULT)
            noc_async_read_set_state(get_noc_addr(from));
        noc_async_read_with_state(from, to, BYTES); // <- AFTER_INCREMENT
        break;
    case OTHER_NOC:
        if (!FAULT)
            noc_local_state_init(1);
        noc_async_read(get_noc_addr(from, 1), to, BYTES, 1); // <- SIBLINGS_NOC
        noc_async_read_barrier(1);                           // <- OTHER_NOC
        break;
    case INLINE_STATE:
        if (FAULT) {
            noc_inline_dw_write_set_state<false, true>(flag, 1);
            noc_inline_dw_write_with_state(0); // <- INLINE_STATE
        } else {
            noc_inline_dw_write(flag, 1);
        }
        break;
    case RELAY:
        source.relay_unicast(Noc(), target, x, y); // <- RELAY
        break;
    case RELAY_MULTICAST:
        source.relay_multicast(Noc(), target, x, y, x, y, 1); // <- RELAY_MULTICAST
        break;
    case UNSENT_WRITE:
        noc_async_write(from, there, BYTES); // <- UNSENT_WRITE
        if (!FAULT)
            noc_async_writes_flushed();
        return;
    case UNSENT_POSTED_WRITE:
        noc_async_write<BYTES, true, true>(from, there, BYTES); // <- UNSENT_POSTED_WRITE
        noc_async_write_barrier();
        if (!FAULT)
            noc_async_posted_writes_flushed();
        return;
    }
    noc_async_full_barrier();
}
