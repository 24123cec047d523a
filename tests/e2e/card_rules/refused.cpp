// Statements that upstream does not compile, each after its corrected version. WRONG picks one by
// its line; without it, all the corrected ones are compiled. A comment has the complaint.
#include "api/dataflow/endpoints.h"
#include "api/dataflow/noc_semaphore.h"

#ifndef WRONG
#define WRONG 0
#endif
#define RIGHT_ONE if constexpr (Line == 0)
#define WRONG_ONE if constexpr (Line == __LINE__)

template <int Line>
void statements(auto noc, auto sem, auto n, auto tile, auto cores) {
    using enum NocOptions;
    constexpr auto TAGGED = Noc::TxnIdMode::ENABLED, UNTAGGED = Noc::TxnIdMode::DISABLED;
    constexpr auto NO_ACK = Noc::ResponseMode::POSTED;
    // clang-format off
    RIGHT_ONE DPRINT("{{ {:*^+#010.3Lf} } {:>4} {:}", n, n, n);
    WRONG_ONE DPRINT("{ {}", n); // malformed field
    WRONG_ONE DPRINT("{:u}", n); // malformed field
    WRONG_ONE DPRINT("{:.f}", n); // malformed field
    WRONG_ONE DPRINT("{:x", n); // malformed field
    RIGHT_ONE DPRINT("{1} {0} {1}", n, n);
    WRONG_ONE DPRINT("{1} {}", n, n); // with and without an index
    WRONG_ONE DPRINT("{0} {1}", n); // field with no argument
    WRONG_ONE DPRINT("{1}", n, n); // argument that no field
    RIGHT_ONE DPRINT_DATA0("{} " "{}", n, n);
    WRONG_ONE DEVICE_PRINT("{} {}", n); // field with no argument
    WRONG_ONE DPRINT_DATA0("%d", n); // argument that no field
    RIGHT_ONE DPRINT_DATA0("{{}}");
    WRONG_ONE DPRINT_DATA0("{}"); // field with no argument

    RIGHT_ONE noc.template async_read<DEFAULT, 64, false>(tile, tile, n, {}, {});
    WRONG_ONE noc.template async_read<64>(tile, tile, n, {}, {}); // in type or in order
    WRONG_ONE noc.template async_read<DEFAULT, false, 64>(tile, tile, n, {}, {}); // in type or in order
    RIGHT_ONE noc.template async_write<TXN_ID | POSTED>(tile, tile, n, {}, {}, {.trid = 1});
    WRONG_ONE noc.template async_write<TXN_ID, POSTED>(tile, tile, n, {}, {}); // in type or in order
    RIGHT_ONE noc.template async_write<UNTAGGED, NO_ACK>(tile, tile, n, {}, {});
    WRONG_ONE noc.template async_write<NO_ACK>(tile, tile, n, {}, {}); // in type or in order
    RIGHT_ONE noc.template async_write<TAGGED>(tile, tile, n, {}, {}, 1, 2);
    WRONG_ONE noc.template async_write<TXN_ID>(tile, tile, n, {}, {}, 1, 2); // ends in plain numbers
    RIGHT_ONE noc.template async_read_barrier<Noc::BarrierMode::TXN_ID>(2);
    WRONG_ONE noc.template async_read_barrier<TAGGED>(2); // ends in plain numbers
    RIGHT_ONE noc.template async_read_with_state<TXN_ID, 64>(tile, tile, n, {}, {});
    WRONG_ONE noc.template async_read_with_state<TXN_ID>(tile, tile, n, {}, {}); // is one packet
    RIGHT_ONE noc.template async_write_multicast<MCAST_INCL_SRC>(tile, cores, n, n, {}, {});
    WRONG_ONE noc.template async_write_multicast<true>(tile, cores, n, n, {}, {}); // in type or in order
    RIGHT_ONE noc.template inline_dw_write<INLINE_L1>(tile, n, {});
    WRONG_ONE noc.template inline_dw_write<InlineWriteDst::L1>(tile, n, {}); // in type or in order
    WRONG_ONE noc.template inline_dw_write<INLINE_L1 | INLINE_REG>(tile, n, {}); // not to both
    RIGHT_ONE sem.template set_multicast<MCAST_INCL_SRC>(noc, n, n, n, n, n);
    WRONG_ONE sem.template set_multicast<true>(noc, n, n, n, n, n); // in type or in order

    const InterleavedAddrGen<true> rows{};
    const InterleavedPow2AddrGenFast<true> short_rows{};
    const InterleavedAddrGenFast<true> tiles{};
    RIGHT_ONE noc_async_read_tile<true>(n, tiles, n);
    WRONG_ONE noc_async_read_tile(n, short_rows, n); // no tile call for this generator
    WRONG_ONE noc_async_write_tile(n, short_rows, n); // no tile call for this generator
    WRONG_ONE noc_async_write_tile<false>(n, rows, n); // no such template argument
    RIGHT_ONE noc_async_read_page<true>(n, short_rows, n);
    WRONG_ONE noc_async_read_page<true>(n, tiles, n); // no such template argument
    // clang-format on
}

void kernel_main() {
    statements<WRONG>(Noc(), Semaphore(0), 1U, UnicastEndpoint(), MulticastEndpoint());
}
