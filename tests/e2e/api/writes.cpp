// Every way to write to one tile, and every way to wait for a write.
#include "checks.h"

constexpr bool POSTED = true;

void plain_writes() {
    check_write([](uint32_t from, uint64_t to) {
        noc_async_write(from, to, MOVED, NOC);
        noc_async_writes_flushed(NOC);
    });
    check_write([](uint32_t from, uint64_t to) {
        noc_async_write<MOVED, true, POSTED>(from, to, MOVED, NOC, 2);
        noc_async_posted_writes_flushed(NOC);
    });
    check_write([](uint32_t from, uint64_t to) {
        noc_async_write_one_packet<true, POSTED>(from, to, MOVED, NOC);
        noc_async_full_barrier(NOC);
    });
    check_arrival([](uint32_t from, uint64_t to) {
        noc_async_write_one_packet(from, to, MOVED, NOC);
        noc_async_write_barrier(NOC);
    });
    check_long([](uint32_t from, uint32_t to) {
        noc_async_write(from, get_noc_addr(to, NOC), LONG, NOC);
        noc_async_write_barrier(NOC);
    });
}

void send(uint32_t from, uint64_t to, bool posted) {
    ncrisc_noc_fast_write<noc_mode>(NOC, write_cmd_buf, from, to, MOVED, NOC_UNICAST_WRITE_VC,
                                    false, false, 1, true, posted);
}

void polled_writes() {
    check_write([&](uint32_t from, uint64_t to) {
        send(from, to, !POSTED);
        spin_until([] { return POLL(nonposted_writes_sent); });
    });
    check_write([&](uint32_t from, uint64_t to) {
        send(from, to, POSTED);
        spin_until([] { return POLL(posted_writes_sent); });
    });
    check_arrival([&](uint32_t from, uint64_t to) {
        send(from, to, !POSTED);
        spin_until([] { return POLL(nonposted_writes_flushed); });
    });
}

// Each state is given a wrong low address, which must be dropped.
void stateful_writes() {
    check_write([](uint32_t from, uint64_t to) {
        noc_async_write_one_packet_set_state(to + ROW, MOVED / 2, NOC);
        noc_async_write_one_packet_with_state(from, to, NOC);
        noc_async_write_one_packet_with_state(from + MOVED / 2, to + MOVED / 2, NOC);
        noc_async_writes_flushed(NOC);
    });
    check_write([](uint32_t from, uint64_t to) {
        noc_async_write_one_packet_set_state<POSTED>(to + ROW, MOVED, NOC, 2);
        noc_async_write_one_packet_with_state<POSTED>(from, to, NOC);
        noc_async_posted_writes_flushed(NOC);
    });
}

void tagged_writes() {
    check_arrival([](uint32_t from, uint64_t to) {
        noc_async_write_set_trid(2, NOC);
        noc_async_write(from, to, MOVED, NOC);
        noc_async_write_barrier_with_trid(2, NOC);
    });
    check_write([](uint32_t from, uint64_t to) {
        noc_async_write_one_packet_with_trid(from, to, MOVED, 3, write_cmd_buf, NOC);
        noc_async_write_flushed_with_trid(3, NOC);
    });
    // The last id is still on the buffer.
    check_write([](uint32_t from, uint64_t to) {
        noc_async_write(from, to, MOVED, NOC);
        spin_until([] { return ncrisc_noc_nonposted_write_with_transaction_id_sent(NOC, 3); });
    });
    check_arrival([](uint32_t from, uint64_t to) {
        noc_async_write_one_packet_with_trid_set_state(to + ROW, write_reg_cmd_buf, NOC);
        noc_async_write_one_packet_with_trid_with_state(from, to, MOVED, 4, write_reg_cmd_buf, NOC);
        spin_until([] { return ncrisc_noc_nonposted_write_with_transaction_id_flushed(NOC, 4); });
    });
    noc_async_write_set_trid(0, NOC);
    ncrisc_noc_set_transaction_id(NOC, write_reg_cmd_buf, 0);
}

void inline_writes() {
    check_arrival([](uint32_t from, uint64_t to) {
        each_word([&](uint32_t at) { noc_inline_dw_write(to + at, *words(from + at), 0xF, NOC); });
        noc_async_write_barrier(NOC);
    });
    check_arrival([](uint32_t from, uint64_t to) {
        each_word([&](uint32_t at) {
            noc_inline_dw_write<InlineWriteDst::L1, !POSTED, false>(to + at, *words(from + at), 0xF,
                                                                    NOC, NOC_UNICAST_WRITE_VC,
                                                                    get_write_ptr(STAGING) + at);
        });
        noc_async_write_barrier(NOC);
    });
    check_arrival([](uint32_t from, uint64_t to) {
        noc_inline_dw_write_set_state(to + ROW, 0, 0x1, write_at_cmd_buf, NOC);
        each_word([&](uint32_t at) {
#ifdef ARCH_BLACKHOLE // the stateful form must not reach its L1
            noc_inline_dw_write(to + at, *words(from + at), 0xF, NOC);
#else
            noc_inline_dw_write_with_state<true, true, !POSTED, false, true>(
                *words(from + at), to + at, write_at_cmd_buf, NOC);
#endif
        });
        noc_async_write_barrier(NOC);
    });
}

// The state names a DRAM bank, until the write supplies the tile.
void inline_write_to_another_tile() {
    const uint64_t here = get_noc_addr(empty_inbox(), NOC);
    const uint64_t elsewhere = get_noc_addr_helper(dram_bank_to_noc_xy[NOC][0], here);
    noc_inline_dw_write_set_state<!POSTED, true>(elsewhere, 0x12345678, 0x6, write_at_cmd_buf, NOC);
    noc_inline_dw_write_with_state<false, true, !POSTED, true>(0, here >> NOC_ADDR_COORD_SHIFT,
                                                               write_at_cmd_buf, NOC);
    noc_async_write_barrier(NOC);
    ASSERT(*words(here) == 0xF1345611);
}

void byte_enables() {
    const uint64_t to = get_noc_addr(empty_inbox(), NOC);
    noc_inline_dw_write(to, 0x12345678, 0x3, NOC);
    noc_async_write_barrier(NOC);
#ifdef ARCH_BLACKHOLE
    ASSERT(*words(to) == 0x12345678);
#else
    ASSERT(*words(to) == 0xF1115678);
#endif
}

void semaphore_writes() {
    check_arrival([](uint32_t from, uint64_t to) {
        each_word([&](uint32_t at) { noc_semaphore_set_remote(from + at, to + at, NOC); });
        noc_async_write_barrier(NOC);
    });
    const auto increments = [](uint32_t from, uint64_t to) {
        each_word(
            [&](uint32_t at) { noc_semaphore_inc(to + at, *words(from + at) - FILLER, NOC); });
    };
    check_arrival([&](uint32_t from, uint64_t to) {
        increments(from, to);
        noc_async_atomic_barrier(NOC);
    });
    check_arrival([&](uint32_t from, uint64_t to) {
        increments(from, to);
        spin_until([] { return POLL(nonposted_atomics_flushed); });
    });
}

void kernel_main() {
    plain_writes();
    polled_writes();
    stateful_writes();
    tagged_writes();
    inline_writes();
#ifndef ARCH_BLACKHOLE
    inline_write_to_another_tile();
#endif
    byte_enables();
    semaphore_writes();
}
