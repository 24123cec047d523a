// Sends transfers with one transaction id. Runtime arguments: which call, how many, how many bytes
// each, and how many between two waits.
#include "api/dataflow/endpoints.h"
#include "api/dataflow/noc.h"

enum Call { READ, WRITE, POLLED_READ, STATEFUL_READ, CLASS_READ, POSTED_WRITE, UNTAGGED_WAIT };
constexpr uint32_t TRID = 3;

void send(Call call, uint32_t from, uint32_t to, uint32_t bytes) {
    const UnicastEndpoint core;
    if (call == WRITE)
        noc_async_write(from, get_noc_addr(to), bytes); // issued
    else if (call == POSTED_WRITE)
        noc_async_write_one_packet<true, true>(from, get_noc_addr(to), bytes);
    else if (call == STATEFUL_READ)
        noc_async_read_one_packet_with_state_with_trid(0, from, to, TRID);
    else if (call == CLASS_READ)
        Noc().async_read<NocOptions::TXN_ID>(core, core, bytes, {my_x[0], my_y[0], from},
                                             {.addr = to}, {.trid = TRID});
    else
        noc_async_read(get_noc_addr(from), to, bytes); // issued
}

void wait(Call call) {
    if (call == UNTAGGED_WAIT) {
        noc_async_read_barrier();
    } else if (call == POLLED_READ) {
        while (!Noc().is_read_trid_flushed(TRID)) { // <-
        }
    } else {
        noc_async_read_barrier_with_trid(TRID); // <-
    }
}

void kernel_main() {
    const auto call = static_cast<Call>(get_arg_val<uint32_t>(0));
    const uint32_t count = get_arg_val<uint32_t>(1), bytes = get_arg_val<uint32_t>(2);
    noc_async_read_set_trid(TRID);
    noc_async_write_set_trid(TRID);
    noc_async_read_one_packet_set_state(get_noc_addr(0), 16);
    for (uint32_t sent = 1; sent <= count; sent++) {
        send(call, get_write_ptr(0), get_write_ptr(1) + 16 * sent, bytes);
        if (sent % get_arg_val<uint32_t>(3) == 0)
            wait(call);
    }
    noc_async_full_barrier();
}
