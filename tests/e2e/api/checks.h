// What the API's test kernels share. Each check moves the first MOVED bytes of the next row of the
// source tensor to the same row of the result, by way of the calls under test. The rest of the row
// keeps FILLER, so too few bytes, too many and too late all show.
#pragma once

// In dynamic mode this is not noc_index, which shows up a call that ignores its `noc`.
constexpr uint8_t NOC = get_named_compile_time_arg_val("noc");

// Of a poll's two names, the one for the kernel's mode.
#define POLL(name)                                                                                 \
    (noc_mode == DM_DYNAMIC_NOC ? ncrisc_dynamic_noc_##name(NOC) : ncrisc_noc_##name(NOC))

constexpr uint32_t WORD = sizeof(uint32_t);
constexpr uint32_t MOVED = 64;
constexpr uint32_t ROW = 128;
constexpr uint32_t FILLER = 0xF111F111;
constexpr uint32_t LONG = NOC_MAX_BURST_SIZE + 256; // more than one packet

// Circular buffers that serve as scratch memory.
enum : uint32_t { OUTBOX, INBOX, STAGING, LONG_OUTBOX, LONG_INBOX };

constexpr auto source_args = TensorAccessorArgs<0>();
constexpr auto result_args = TensorAccessorArgs<source_args.next_compile_time_args_offset()>();

inline uint32_t row = 0;
inline uint32_t first_result_row = 0;

inline uint32_t source_address() {
    return get_common_arg_val<uint32_t>(0);
}

inline uint32_t result_address() {
    return get_common_arg_val<uint32_t>(1);
}

inline auto source() {
    return TensorAccessor(source_args, source_address());
}

inline auto result() {
    return TensorAccessor(result_args, result_address());
}

inline volatile uint32_t *words(uint32_t address) {
    return reinterpret_cast<volatile uint32_t *>(address);
}

inline void fill(uint32_t address, uint32_t bytes = ROW, uint32_t value = FILLER) {
    for (uint32_t i = 0; i < bytes / WORD; i++)
        words(address)[i] = value;
}

inline void copy(uint32_t from, uint32_t to, uint32_t bytes) {
    for (uint32_t i = 0; i < bytes / WORD; i++)
        words(to)[i] = words(from)[i];
}

// Returns the outbox, with the current row in it.
inline uint32_t fetch_row() {
    noc_async_read(source().get_noc_addr(row, 0, NOC), get_write_ptr(OUTBOX), ROW, NOC);
    noc_async_read_barrier(NOC);
    return get_write_ptr(OUTBOX);
}

inline uint32_t empty_inbox() {
    fill(get_write_ptr(INBOX));
    return get_write_ptr(INBOX);
}

// The core takes its own copy first, so that bytes still on their way are missed.
inline void deliver_inbox() {
    copy(get_write_ptr(INBOX), get_write_ptr(STAGING), ROW);
    noc_async_write(get_write_ptr(STAGING), result().get_noc_addr(first_result_row + row++, 0, NOC),
                    ROW, NOC);
    noc_async_full_barrier(NOC);
}

// `read(from, to)` brings the row from DRAM into L1, and waits for it.
void check_read(auto read) {
    read(source().get_noc_addr(row, 0, NOC), empty_inbox());
    deliver_inbox();
}

// `write(from, to)` sends the row from L1 to DRAM, and waits until the source is free.
void check_write(auto write) {
    const uint32_t outbox = fetch_row();
    write(outbox, result().get_noc_addr(row++, 0, NOC));
    fill(outbox);
    noc_async_full_barrier(NOC);
}

// `write(from, to)` sends the row to this core's own inbox, and waits until it has arrived.
void check_arrival(auto write) {
    write(fetch_row(), get_noc_addr(empty_inbox(), NOC));
    deliver_inbox();
}

// `move(from, to)` copies LONG bytes within L1, and waits. The row comes last.
void check_long(auto move) {
    const uint32_t from = get_write_ptr(LONG_OUTBOX), to = get_write_ptr(LONG_INBOX);
    fill(from, LONG, row);
    copy(fetch_row(), from + LONG - MOVED, MOVED);
    fill(to, LONG + ROW - MOVED);
    move(from, to);
    for (uint32_t i = 0; i < (LONG - MOVED) / WORD; i++)
        ASSERT(words(to)[i] == row);
    copy(to + LONG - MOVED, get_write_ptr(INBOX), ROW);
    deliver_inbox();
}

// For the calls that move one word: `visit(offset)` for each word of the row.
void each_word(auto visit) {
    for (uint32_t offset = 0; offset < MOVED; offset += WORD)
        visit(offset);
}

void spin_until(auto done) {
    while (!done())
        continue;
}
