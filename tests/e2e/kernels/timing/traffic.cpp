// Transfers whose data nobody looks at, in one zone.
enum Pattern { WRITE, READ, READ_BANK, WRITE_BANK, MULTICAST, LINKED, FLUSHED, TAGGED, RANDOM };

constexpr uint32_t BYTES_OF_BANK_PAGE = 4096;

static uint32_t next_random(uint32_t &state) {
    state = state * 1664525 + 1013904223;
    return state >> 8;
}

static void send_at_random(uint32_t count, uint32_t local, uint32_t dram) {
    const InterleavedAddrGen<true> banks = {dram, BYTES_OF_BANK_PAGE};
    const InterleavedAddrGen<false> cores = {local, BYTES_OF_BANK_PAGE};
    uint32_t state = get_arg_val<uint32_t>(2) + my_x[0] * 100 + my_y[0];
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t choice = next_random(state), bytes = 64 << next_random(state) % 7;
        const uint64_t remote = choice & 1 ? banks.get_noc_addr(choice / 4 % NUM_DRAM_BANKS)
                                           : cores.get_noc_addr(choice / 4 % NUM_L1_BANKS);
        choice & 2 ? noc_async_read(remote, local, bytes) : noc_async_write(local, remote, bytes);
    }
}

void kernel_main() {
    const uint32_t pattern = get_arg_val<uint32_t>(0), count = get_arg_val<uint32_t>(1);
    const uint32_t bytes = get_arg_val<uint32_t>(2), local = get_write_ptr(0);
    const uint32_t x = get_arg_val<uint32_t>(3), y = get_arg_val<uint32_t>(4);
    const uint32_t dram = get_common_arg_val<uint32_t>(0);
    const uint64_t peer = get_noc_addr(x, y, local);
    const uint64_t bank = get_noc_addr_from_bank_id<true>(0, dram);
    const uint64_t row = get_noc_multicast_addr(my_x[0] + 1, y, x, y, local);
    DeviceZoneScopedN("traffic");
    if (pattern == RANDOM) {
        send_at_random(count, local, dram);
    } else if (pattern == READ || pattern == READ_BANK || pattern == TAGGED) {
        const uint64_t from = pattern == READ_BANK ? bank : peer;
        for (uint32_t i = 0; i < count; ++i)
            noc_async_read(from, local, bytes);
    } else if (pattern == MULTICAST || pattern == LINKED) {
        for (uint32_t i = 0; i < count; ++i)
            noc_async_write_multicast(local, row, bytes, x - my_x[0],
                                      pattern == LINKED && i + 1 < count);
    } else {
        const uint64_t to = pattern == WRITE_BANK ? bank : peer;
        for (uint32_t i = 0; i < count; ++i)
            noc_async_write(local, to, bytes);
    }
    if (pattern == FLUSHED) {
        noc_async_writes_flushed();
    } else if (pattern == TAGGED) {
        DeviceZoneScopedN("other id");
        noc_async_read_barrier_with_trid(3);
    } else {
        noc_async_write_barrier();
    }
    noc_async_read_barrier();
}
