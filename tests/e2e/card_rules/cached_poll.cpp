// Core (0,0) polls by hand for an answer from (1,0). EACH_TURN is the body of the loop.
#include <atomic>

#ifndef EACH_TURN
#define EACH_TURN
#endif
#ifndef CACHE
#define CACHE true
#endif

using Word = volatile uint32_t;

Word *semaphore(uint32_t id) {
    return reinterpret_cast<Word *>(get_semaphore(id));
}

void signal(uint32_t x) {
    noc_semaphore_inc(get_noc_addr(x, my_y[noc_index], get_semaphore(0)), 1);
    noc_async_atomic_barrier();
}

// Each semaphore has a cache line of its own.
CRADLE_INLINE void load_more_lines(Word *first, uint32_t count) {
    for (uint32_t line = 1; line <= count; line++)
        [[maybe_unused]] const uint32_t value = first[line * 4];
}

void kernel_main() {
    Word *answer = semaphore(0);
    if (get_absolute_logical_x() == 1) {
        noc_semaphore_wait(answer, 1);
        signal(my_x[noc_index] - 1);
        return;
    }
    [[maybe_unused]] uint32_t turns = 0;
    set_l1_data_cache<true>();
    set_l1_data_cache<CACHE>();
    signal(my_x[noc_index] + 1);
    while (*answer == 0) { // <-
        EACH_TURN;
    }
    set_l1_data_cache<false>();
}
