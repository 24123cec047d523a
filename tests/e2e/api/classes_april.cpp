// Noc and the ends of its transfers, as spelled in April 2026.
#include "experimental/circular_buffer.h"
#include "experimental/core_local_mem.h"
#include "experimental/endpoints.h"
#include "experimental/tensor.h"

#include "checks.h"

using namespace experimental;

// These headers leave the global names to the kernel.
struct Semaphore {};
struct NocOptions {};

// An end of the kernel's own.
struct Inbox {};
namespace experimental {
template <>
struct noc_traits_t<Inbox> {
    struct dst_args_type {};
    template <Noc::AddressType>
    static uint32_t dst_addr(Inbox, const Noc &, dst_args_type) {
        return get_write_ptr(INBOX);
    }
};
} // namespace experimental

const Noc noc(NOC);
const CircularBuffer outbox(OUTBOX), inbox(INBOX);
const UnicastEndpoint tile;

noc_traits_t<UnicastEndpoint>::src_args_type here(uint32_t address) {
    return {.noc_x = my_x[NOC], .noc_y = my_y[NOC], .addr = address};
}

void reads() {
    check_read([](uint64_t, uint32_t) {
        noc.async_read(source(), inbox, 16, {.page_id = row}, {});
        noc.async_read(PageView(source()), inbox, MOVED - 16, {.page_id = row, .offset_bytes = 16},
                       {.offset_bytes = 16});
        noc.async_read_barrier();
    });
    check_read([](uint64_t, uint32_t) {
        noc.async_read<Noc::TxnIdMode::ENABLED, MOVED>(*source().pages(row, row + 1, NOC).begin(),
                                                       Inbox{}, MOVED, {}, {}, 1, 6);
        noc.async_read_barrier<Noc::BarrierMode::TXN_ID>(6);
        noc_async_read_set_trid(0, NOC);
    });
    check_read([](uint64_t, uint32_t to) {
        const AllocatorBank<DRAM> bank;
        const uint32_t id = row % NUM_DRAM_BANKS,
                       at = source_address() + row / NUM_DRAM_BANKS * ROW;
        noc.set_async_read_state<Noc::VcSelection::CUSTOM, MOVED>(bank, MOVED, {.bank_id = id}, 2);
        noc.async_read_with_state<Noc::VcSelection::CUSTOM, 1>(bank, CoreLocalMem<uint32_t>(to), 0,
                                                               {.bank_id = id, .addr = at}, {}, 2);
        noc.async_full_barrier();
    });
    check_long([](uint32_t from, uint32_t to) {
        noc.set_async_read_state(tile, 0, here(0));
        noc.async_read_with_state(tile, tile, LONG, here(from), {.addr = to});
        noc.async_read_barrier();
    });
}

void writes() {
    check_write([](uint32_t, uint64_t) {
        noc.async_write(outbox, result(), MOVED, {}, {.page_id = row - 1});
        noc.async_writes_flushed();
    });
    check_write([](uint32_t from, uint64_t) {
        noc.async_write<Noc::TxnIdMode::DISABLED, Noc::ResponseMode::POSTED>(
            CoreLocalMem<uint8_t>(from - 16), result(), MOVED, {.offset_bytes = 16},
            {.page_id = row - 1}, 2);
        noc.async_writes_flushed<Noc::ResponseMode::POSTED>();
    });
    check_arrival([](uint32_t, uint64_t to) {
        noc.async_write<Noc::TxnIdMode::ENABLED>(
            use<CircularBuffer::AddrSelector::WRITE_PTR>(outbox), tile, MOVED, {}, here(to), 1, 7);
        constexpr auto by_id =
            noc_mode == DM_DYNAMIC_NOC ? Noc::BarrierMode::FULL : Noc::BarrierMode::TXN_ID;
        noc.async_writes_flushed<Noc::ResponseMode::NON_POSTED, by_id>(7);
        noc.async_write_barrier<Noc::BarrierMode::TXN_ID>(7);
        noc_async_write_set_trid(0, NOC);
    });
    check_write([](uint32_t, uint64_t) {
        noc.set_async_write_state<Noc::ResponseMode::POSTED, MOVED>(result(), MOVED, {row - 1}, 2);
        noc.async_write_with_state<Noc::ResponseMode::POSTED, MOVED>(outbox, result(), 0, {},
                                                                     {row - 1}, 2);
        noc.async_writes_flushed<Noc::ResponseMode::POSTED>();
    });
    check_long([](uint32_t from, uint32_t to) {
        noc.set_async_write_state(tile, 0, here(0));
        noc.async_write_with_state(tile, tile, LONG, {.addr = from}, here(to));
        noc.async_write_barrier();
    });
    check_arrival([](uint32_t from, uint64_t to) {
        each_word([&](uint32_t at) {
            noc.inline_dw_write<Noc::TxnIdMode::DISABLED, InlineWriteDst::L1>(
                tile, *words(from + at), here(to + at), 0xF, NOC_UNICAST_WRITE_VC);
        });
        noc.async_write_barrier();
    });
}

void pointers() {
    check_arrival([](uint32_t from, uint64_t to) {
        CoreLocalMem<volatile uint32_t> in(from), out(words(to));
        const auto lock = out.scoped_lock(MOVED / WORD);
        const auto end = in + MOVED / WORD;
        while (in < end)
            *out++ = *in++;
        ASSERT(in == end && in - CoreLocalMem<volatile uint32_t>(from) == MOVED / WORD);
        in -= 2;
        ASSERT((--in)[1] == *(out - 2) && (in--).get_address() == from + MOVED - 3 * WORD);
        ASSERT(in.get_unsafe_ptr() == words(from + MOVED - 4 * WORD) && in);
    });
    ASSERT(noc.get_noc_id() == NOC && Noc().get_noc_id() == noc_index);
    ASSERT(noc.is_local_addr(get_noc_addr(0)) && !noc.is_local_bank(my_x[NOC] + 1, my_y[NOC]));
}

void kernel_main() {
    reads();
    writes();
    pointers();
}
