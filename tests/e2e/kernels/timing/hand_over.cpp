// The giver works for a while and hands over. The taker waits for that, and then works as long.
enum Way {
    STORED_SEMAPHORE,
    STORED_FLAG,
    STORED_FLAGS,
    ATOMIC_FLAG,
    FLAG_AT_HEAD_OF_DATA,
    FLAG_AT_TAIL_OF_DATA,
    FLAG_IN_MULTICAST,
    POLLED_PAGES,
    LOADED_COUNTER,
    FETCHED_FLAG,
};

constexpr uint32_t WORDS = 16, BYTES = WORDS * sizeof(uint32_t), FLAG = 77;

static void spend(uint32_t cycles) {
    asm volatile("1: addi %0, %0, -2\n bgtz %0, 1b" : "+r"(cycles)::"memory");
}

static volatile uint32_t *words_at(uint32_t address) {
    return reinterpret_cast<volatile uint32_t *>(address);
}

static void send(uint32_t way, uint32_t zeros, uint32_t x, uint32_t y) {
    const uint32_t data = get_write_ptr(1);
    for (uint32_t i = 0; i < WORDS; ++i)
        words_at(data)[i] = FLAG;
    if (way == FLAG_IN_MULTICAST)
        noc_async_write_multicast(data, get_noc_multicast_addr(x, y, x, y, zeros), BYTES, 1);
    else
        noc_async_write(data, get_noc_addr(x, y, zeros), BYTES);
    noc_async_write_barrier();
}

static void give(uint32_t way, uint32_t zeros, uint32_t x, uint32_t y) {
    if (way == STORED_SEMAPHORE) {
        *words_at(get_semaphore(0)) = FLAG;
    } else if (way == STORED_FLAG || way == FETCHED_FLAG) {
        *words_at(zeros) = FLAG;
    } else if (way == STORED_FLAGS) {
        for (uint32_t i = 0; i < get_arg_val<uint32_t>(0) + 4; ++i)
            words_at(zeros)[i] = FLAG;
    } else if (way == ATOMIC_FLAG) {
        __atomic_fetch_add(words_at(zeros), FLAG, __ATOMIC_RELEASE);
    } else if (way == POLLED_PAGES || way == LOADED_COUNTER) {
        cb_reserve_back(0, 1);
        cb_push_back(0, 1);
    } else {
        send(way, zeros, x, y);
    }
}

static void take(uint32_t way, uint32_t zeros, uint32_t x, uint32_t y) {
    if (way == STORED_SEMAPHORE) {
        noc_semaphore_wait(words_at(get_semaphore(0)), FLAG);
    } else if (way == POLLED_PAGES) {
        while (!cb_pages_available_at_front(0, 1)) {
        }
    } else if (way == LOADED_COUNTER) {
        while (*get_cb_tiles_received_ptr(0) == 0) {
        }
    } else if (way == FETCHED_FLAG) {
        do {
            noc_async_read(get_noc_addr(x, y, zeros), zeros, sizeof(uint32_t));
            noc_async_read_barrier();
        } while (*words_at(zeros) != FLAG);
    } else {
        const bool is_last = way == FLAG_AT_TAIL_OF_DATA || way == FLAG_IN_MULTICAST;
        while (words_at(zeros)[is_last ? WORDS - 1 : 0] != FLAG)
            invalidate_l1_cache();
    }
}

void kernel_main() {
    const uint32_t way = get_arg_val<uint32_t>(0), gives = get_arg_val<uint32_t>(1);
    const uint32_t x = get_arg_val<uint32_t>(2), y = get_arg_val<uint32_t>(3);
    const uint32_t zeros = get_common_arg_val<uint32_t>(0), work = get_common_arg_val<uint32_t>(1);
    if (!gives)
        take(way, zeros, x, y);
    spend(work);
    if (gives)
        give(way, zeros, x, y);
}
