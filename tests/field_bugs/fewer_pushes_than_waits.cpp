// The producer pushes its block once, and the consumer waits for it in every round.
#include "common.h"

void kernel_main() {
    constexpr uint32_t ROUNDS = 2;
#ifdef COMPILE_FOR_NCRISC
    for (uint32_t round = 0; round < (corrected() ? ROUNDS : 1); ++round) {
        cb_reserve_back(0, PAGES);
        cb_push_back(0, PAGES);
    }
#else
    for (uint32_t round = 0; round < ROUNDS; ++round) {
        cb_wait_front(0, PAGES); // <-
        cb_pop_front(0, PAGES);
    }
#endif
}
