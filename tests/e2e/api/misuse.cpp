// Calls that are wrong, or wrong only in some modes. The first runtime argument picks one, and the
// comment on a line is how test_api.py finds it.
#include "api/dataflow/circular_buffer.h"
#include "api/dataflow/noc_semaphore.h"
#include "api/tensor/noc_traits.h"

#include "checks.h"

void kernel_main() {
    const uint32_t outbox = fetch_row(), inbox = empty_inbox(), big = get_write_ptr(LONG_INBOX);
    const uint64_t word = get_noc_addr(get_semaphore(0)), zeros = get_noc_addr(MEM_ZEROS_BASE);
    const uint32_t rows = get_arg_val<uint32_t>(1);
    const InterleavedPow2AddrGen<true> pow2 = {source_address(), 7};
    InterleavedAddrGen<true> moved = {0, ROW};
    moved.bank_base_address = source_address();
    const Noc noc;

    // clang-format off
    switch (get_arg_val<uint32_t>(0)) {
    case 0: get_arg_val<uint32_t>(2); break; // argument
    case 1: get_arg_addr(-1); break; // negative argument
    case 2: get_common_arg_val<uint32_t>(9); break; // common argument
    case 3: get_semaphore(9); break; // semaphore
    case 4: Semaphore(35).set(1); break; // semaphore object
    case 5: asm volatile("" : : "r"(get_read_ptr(9))); break; // buffer
    case 6: get_local_cb_interface(64 + INBOX); break; // buffer past the last
    case 7: noc_async_read_page(rows + 50, pow2, inbox); break; // page
    case 8: noc_async_write_tile(rows + 50, moved, outbox); break; // page of a moved generator
    case 9: noc.async_read(source(), CircularBuffer(INBOX), ROW, {rows + 50}, {}); break; // page object
    case 10: noc_async_read<ROW>(get_noc_addr(get_write_ptr(LONG_OUTBOX)), big, LONG); break; // long read
    case 11: noc_async_write_one_packet(big, get_noc_addr(get_write_ptr(LONG_OUTBOX)), LONG); break; // long write
    case 12: noc_async_read(get_noc_addr_from_bank_id<false>(143, big), inbox, ROW); break; // bank
    case 13: noc_inline_dw_write(get_noc_addr(0xFFB40000), 1); break; // register
    case 14:
        noc_async_read_one_packet_set_state(zeros, MOVED);
        noc_semaphore_inc(word, 1);
        noc_async_read_one_packet_with_state(MEM_ZEROS_BASE, inbox); // read after increment
        break;
    case 15:
        noc_async_write_one_packet_set_state(get_noc_addr(0), MOVED);
        noc_semaphore_set_remote(outbox, word);
        noc_async_write_one_packet_with_state(outbox, inbox); // write after semaphore set
        break;
    case 16:
        noc_async_write_one_packet_set_state(get_noc_addr(0), MOVED);
        noc_inline_dw_write(word, 1);
        noc_async_write_one_packet_with_state(outbox, inbox); // write after inline write
        break;
    }
    // clang-format on
    noc_async_full_barrier();
}
