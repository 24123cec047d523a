// The first core waits, in a zone for each round. Each other works for a while, and then signals.
#include "api/dataflow/noc_semaphore.h"

enum Way { COUNT_UP, TAKE_DOWN, POLL_COUNT, FLAG_WITH_PLAIN_RESET };

static void spend(uint32_t cycles) {
    asm volatile("1: addi %0, %0, -2\n bgtz %0, 1b" : "+r"(cycles));
}

static void wait_for_round(uint32_t way, uint32_t round, volatile uint32_t *word) {
    if (way == COUNT_UP) {
        noc_semaphore_wait_min(word, round + 1);
    } else if (way == TAKE_DOWN) {
        Semaphore<>(0).down(1);
    } else if (way == POLL_COUNT) {
        while (*word <= round)
            invalidate_l1_cache();
    } else {
        noc_semaphore_wait(word, 1);
        *word = 0;
    }
}

void kernel_main() {
    const uint32_t way = get_arg_val<uint32_t>(0), delay = get_arg_val<uint32_t>(1);
    const uint32_t x = get_arg_val<uint32_t>(2), y = get_arg_val<uint32_t>(3);
    auto *word = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
    const uint64_t peers = get_noc_addr(x, y, get_semaphore(0));
    if (delay == 0) {
        {
            DeviceZoneScopedN("first");
            wait_for_round(way, 0, word);
        }
        if (way == FLAG_WITH_PLAIN_RESET)
            noc_semaphore_inc(peers, 1);
        DeviceZoneScopedN("second");
        wait_for_round(way, 1, word);
    } else if (way == FLAG_WITH_PLAIN_RESET) {
        spend(delay);
        noc_semaphore_inc(peers, 1);
        noc_semaphore_wait(word, 1);
        spend(delay);
        noc_semaphore_set_remote(get_semaphore(0), peers);
    } else {
        spend(delay); // <-
        noc_semaphore_inc(peers, 1);
    }
    noc_async_full_barrier();
}
