// Every way to read, and every way to wait for a read.
#include "checks.h"

void plain_reads() {
    check_read([](uint64_t from, uint32_t to) {
        noc_async_read(from, to, MOVED, NOC);
        noc_async_read_barrier(NOC);
    });
    check_read([](uint64_t from, uint32_t to) {
        noc_async_read<MOVED>(from, to, MOVED, NOC, 2);
        noc_async_full_barrier(NOC);
    });
    check_read([](uint64_t from, uint32_t to) {
        noc_async_read_one_packet(from, to, MOVED, NOC);
        spin_until([] { return POLL(reads_flushed); });
    });
    check_read([](uint64_t from, uint32_t to) {
        ASSERT(noc_cmd_buf_ready(NOC, read_cmd_buf));
        ncrisc_noc_fast_read<noc_mode>(NOC, read_cmd_buf, from, to, MOVED);
        spin_until([] { return POLL(reads_flushed); });
    });
    check_long([](uint32_t from, uint32_t to) {
        noc_async_read(get_noc_addr(from, NOC), to, LONG, NOC);
        noc_async_read_barrier(NOC);
    });
}

// Each state is given a wrong low address, which must be dropped.
void stateful_reads() {
    check_read([](uint64_t from, uint32_t to) {
        noc_async_read_one_packet_set_state(from + ROW, MOVED / 2, 0, NOC);
        noc_async_read_one_packet_with_state(from, to, 0, NOC);
        noc_async_read_barrier(NOC);
        noc_async_read_one_packet_with_state(from + MOVED / 2, to + MOVED / 2, 0, NOC);
        noc_async_read_barrier(NOC);
    });
    check_read([](uint64_t from, uint32_t to) {
        noc_async_read_one_packet_set_state<true>(from + ROW, MOVED, 3, NOC);
        noc_async_read_one_packet_with_state<false, true>(from, to, 3, NOC);
        noc_async_read_inc_num_issued(1, NOC);
        noc_async_read_barrier(NOC);
    });
    check_read([](uint64_t from, uint32_t to) {
        noc_async_read_set_state(from + ROW, NOC);
        noc_async_read_with_state(from, to, 7, NOC);
        noc_async_read_with_state(from + 7, to + 7, MOVED - 7, NOC);
        noc_async_read_barrier(NOC);
    });
    check_long([](uint32_t from, uint32_t to) {
        noc_async_read_set_state(get_noc_addr(0, NOC), NOC);
        noc_async_read_with_state(from, to, LONG, NOC);
        noc_async_read_barrier(NOC);
    });
}

void tagged_reads() {
    check_read([](uint64_t from, uint32_t to) {
        noc_async_read_set_trid(5, NOC);
        noc_async_read(from, to, MOVED, NOC);
        noc_async_read_barrier_with_trid(5, NOC);
    });
    // The tag is the buffer's, not the argument's.
    check_read([](uint64_t from, uint32_t to) {
        noc_async_read_one_packet_set_state(from, MOVED, 0, NOC);
        noc_async_read_set_trid(NOC_MAX_TRANSACTION_ID, NOC);
        noc_async_read_one_packet_with_state_with_trid(from - 16, 16, to, 1, NOC);
        spin_until([] {
            return ncrisc_noc_read_with_transaction_id_flushed(NOC, NOC_MAX_TRANSACTION_ID);
        });
    });
    noc_async_read_set_trid(0, NOC);
    reset_noc_trid_barrier_counter(NOC_CLEAR_OUTSTANDING_REQ_MASK, NOC);
}

void reads_of_zeros() {
    const uint32_t inbox = get_write_ptr(LONG_INBOX);
    fill(inbox, MEM_ZEROS_SIZE);
    noc_async_read(get_noc_addr(my_x[NOC], my_y[NOC], MEM_ZEROS_BASE), inbox, MEM_ZEROS_SIZE, NOC);
    noc_async_read_barrier(NOC);
    for (uint32_t i = 0; i < MEM_ZEROS_SIZE / WORD; i++)
        ASSERT(words(inbox)[i] == 0);
}

void kernel_main() {
    noc_local_state_init(NOC);
    dynamic_noc_local_state_init();
    ncrisc_noc_counters_init();
    plain_reads();
    reads_of_zeros();
    stateful_reads();
    tagged_reads();
}
