// The address generators, and the calls that move pages and shards.
#include "checks.h"

constexpr uint32_t LOG_ROW = 7;
constexpr uint32_t L1_PAGE = 24; // short of its stride, which is 32
constexpr uint32_t L1_PAGES = 300;
constexpr uint32_t SHARD_ROWS = 2;
constexpr auto l1_args = TensorAccessorArgs<result_args.next_compile_time_args_offset()>();
constexpr auto sharded_args = TensorAccessorArgs<l1_args.next_compile_time_args_offset()>();

// A whole row is read, so the part that should not have moved is put back.
void check_page_read(auto read) {
    check_read([&](uint64_t, uint32_t to) {
        read(to);
        noc_async_read_barrier(NOC);
        ASSERT(*words(to + ROW - WORD) != FILLER);
        fill(to + MOVED, ROW - MOVED);
    });
}

void check_page_write(auto write) {
    check_write([&](uint32_t from, uint64_t) {
        fill(from + MOVED, ROW - MOVED);
        write(row - 1, from);
        noc_async_full_barrier(NOC);
    });
}

// The older calls, which upstream has only for some generators.
enum { TILES = 1, TILES_BY_MEMORY = 2, PAGES_BY_MEMORY = 4 };

// `make(address)` gives a generator of rows in DRAM.
template <uint32_t forms>
void check_generator(auto make) {
    const auto from = make(source_address()), to = make(result_address());
    check_page_read([&](uint32_t inbox) { noc_async_read_page(row, from, inbox, 0, NOC); });
    check_write([&](uint32_t outbox, uint64_t) {
        noc_async_write_page(row - 1, to, outbox, 16, 0, NOC);
        if constexpr (forms & PAGES_BY_MEMORY)
            noc_async_write_page<true>(row - 1, to, outbox + 16, MOVED - 16, 16, NOC);
        else
            noc_async_write_page(row - 1, to, outbox + 16, MOVED - 16, 16, NOC);
        noc_async_writes_flushed(NOC);
    });
    if constexpr (forms & TILES_BY_MEMORY)
        check_page_read(
            [&](uint32_t inbox) { noc_async_read_tile<true>(row, from, inbox, 0, NOC); });
    if constexpr (forms & TILES)
        check_page_write(
            [&](uint32_t id, uint32_t outbox) { noc_async_write_tile(id, to, outbox, NOC); });
    const uint64_t address = source().get_noc_addr(row, 4, NOC);
    ASSERT(get_noc_addr(row, from, 4, NOC) == address);
    ASSERT(get_noc_addr<true>(row, from, 4, NOC) == address);
    ASSERT(from.get_addr(row, row / NUM_DRAM_BANKS, row % NUM_DRAM_BANKS, 4) == uint32_t(address));
}

void generators() {
    check_generator<TILES>([](uint32_t at) { return TensorAccessor(source_args, at); });
    check_generator<TILES | TILES_BY_MEMORY | PAGES_BY_MEMORY>([](uint32_t at) {
        return InterleavedAddrGen<true>{.bank_base_address = at, .page_size = ROW};
    });
    check_generator<0>(
        [](uint32_t at) { return get_interleaved_addr_gen<true, true>(at, LOG_ROW); });
    check_generator<PAGES_BY_MEMORY>(
        [](uint32_t at) { return get_interleaved_addr_gen<true, ROW>(at); });
    check_generator<TILES | TILES_BY_MEMORY>([](uint32_t at) {
        InterleavedAddrGenFast<true, ROW / WORD> assigned;
        assigned.bank_base_address = at;
        assigned.page_size = ROW;
        assigned.data_format = DataFormat::UInt32;
        return assigned;
    });
    static_assert(MUL_WITH_TILE_SIZE(uint(DataFormat::Bfp8_b), 2) == 2176);
    static_assert(MUL_WITH_TILE_SIZE(uint(DataFormat::Bfp4_b), 1) == 576);
    static_assert(MUL_WITH_TILE_SIZE<512>(uint(DataFormat::Float16_b), 3) == 3072);
}

void bank_addresses() {
    using namespace interleaved_addr_gen;
    static_assert(get_allocator_alignment<false>() == 16);
    static_assert(1 << get_log_base2_of_allocator_alignment<true>() == DRAM_ALIGNMENT);
    ASSERT(get_bank_index<true>(NUM_DRAM_BANKS + 3, get_bank_offset_index<true>(NUM_DRAM_BANKS)) ==
           3);
    check_page_read([](uint32_t inbox) {
        noc_async_read(get_dram_noc_addr(row, ROW - 1, source_address(), 0, NOC), inbox, ROW, NOC);
    });
    check_page_read([](uint32_t inbox) {
        const uint32_t in_bank = source_address() + row / NUM_DRAM_BANKS * ROW;
        noc_async_read(get_noc_addr_from_bank_id<true>(row % NUM_DRAM_BANKS, in_bank, NOC), inbox,
                       ROW, NOC);
    });
}

// The tensor counts up from 0. Its generator starts on the last page of a bank, which must not
// limit it once it is moved.
void pages_in_l1() {
    const uint32_t base = get_common_arg_val<uint32_t>(2);
    InterleavedAddrGen<false> pages = {base + (L1_PAGES - 1) / NUM_L1_BANKS * 32, L1_PAGE};
    pages.bank_base_address = base;
    for (uint32_t id = 0; id < L1_PAGES; id++) {
        const uint32_t inbox = empty_inbox();
        noc_async_read_page<false>(id, pages, inbox, 0, NOC);
        noc_async_read_barrier(NOC);
        ASSERT(*words(inbox) == id * L1_PAGE / WORD && *words(inbox + L1_PAGE) == FILLER);
#ifdef ARCH_BLACKHOLE // on Wormhole the call draws a warning
        ASSERT(get_l1_noc_addr(id, L1_PAGE, base, 0, NOC) == pages.get_noc_addr(id, 0, NOC));
#endif
    }
    ASSERT(get_noc_addr_from_bank_id<false>(3, base, NOC) == pages.get_noc_addr(3, 0, NOC));
}

// The row travels as the last page of the second shard.
void shards() {
    const auto sharded = TensorAccessor(sharded_args, get_common_arg_val<uint32_t>(3));
    const uint32_t shard = get_write_ptr(LONG_OUTBOX), last_row = shard + (SHARD_ROWS - 1) * ROW;
    check_page_read([&](uint32_t inbox) {
        fill(shard, SHARD_ROWS * ROW);
        copy(fetch_row(), last_row, ROW);
        noc_async_write_shard(1, sharded, shard, NOC);
        noc_async_write_barrier(NOC);
        noc_async_read_page(2 * SHARD_ROWS - 1, sharded, inbox, 0, NOC);
    });
    check_page_read([&](uint32_t inbox) {
        noc_async_write_page(2 * SHARD_ROWS - 1, sharded, fetch_row(), 0, 0, NOC);
        noc_async_write_barrier(NOC);
        noc_async_read_shard(1, sharded, shard, NOC);
        noc_async_read_barrier(NOC);
        copy(last_row, inbox, ROW);
    });
}

void kernel_main() {
    generators();
    bank_addresses();
    pages_in_l1();
    shards();
}
