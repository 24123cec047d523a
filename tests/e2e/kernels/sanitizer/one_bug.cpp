// Bugs that show in several ways. In the form of scenarios.cpp.
// lint:
#include "scenarios.h"

RULE(pointer_that_was_never_written, "uninitialized") {
    if (ME != A)
        return;
    if (!faulty)
        words(slot(0))[0] = slot(1);
    const uint32_t pointer = words(slot(0))[0]; // <-
    words(pointer)[0] = 1;                      // <-
}

RULE(noc_address_that_was_never_written, "uninitialized") {
    if (ME != A)
        return;
    if (!faulty)
        words(slot(0))[0] = arg(SHARD);
    const uint32_t address = words(slot(0))[0];  // <-
    noc_async_read(on(A, address), slot(1), 16); // <-
}

RULE(second_consumer, "race") {
    for (uint32_t i = 0; ME == A && i < 4; i++) {
        cb_reserve_back(QUEUE, 1);
        words(get_write_ptr(QUEUE))[0] = i;
        cb_push_back(QUEUE, 1);
        if (faulty && i == 3) {
            cb_wait_front(QUEUE, 1);
            use(words(get_read_ptr(QUEUE))[0]);
            cb_pop_front(QUEUE, 1); // <-
        }
    }
    for (uint32_t i = 0; ME == A2 && i < 4U - faulty; i++) {
        cb_wait_front(QUEUE, 1);
        use(words(get_read_ptr(QUEUE))[0]);
        cb_pop_front(QUEUE, 1); // <-
    }
}

RULE(missing_semaphore_wait, "race") {
    if (ME == A) {
        fill(slot(0));
        noc_async_write(slot(0), on(B, slot(0)), PAGE); // <-
        noc_async_write(slot(0), on(B, slot(1)), PAGE); // <-
        signal(B, 0);
    }
    if (ME != B)
        return;
    if (!faulty)
        noc_semaphore_wait(sem(0), 1);
    use(words(slot(0))[0]);                          // <-
    noc_async_write(slot(1), page_of(DST, 0), PAGE); // <-
}

constexpr void (*SCENARIOS[])(bool) = {
    pointer_that_was_never_written,
    noc_address_that_was_never_written,
    second_consumer,
    missing_semaphore_wait,
};

void kernel_main() {
    SCENARIOS[arg(SCENARIO)](arg(FAULTY));
    noc_async_full_barrier();
}
