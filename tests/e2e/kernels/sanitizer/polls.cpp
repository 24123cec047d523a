// Polls whose verdict must be the same whether they come early or LATE, when every update has
// landed. In the form of scenarios.cpp.
// lint: -DLATE=1
#include "scenarios.h"

constexpr uint32_t PAGES = 4;

SHORTHAND void take_time(bool poller) {
    for (uint32_t i = 0; poller == LATE && i < 200; i++)
        invalidate_l1_cache();
}

SHORTHAND void use_last_page() {
    use(words(slot(PAGES - 1))[0]); // <-
}

// A sends PAGES pages to B, and counts each on the semaphore 0 of `counter`.
SHORTHAND bool send_and_count(uint32_t counter = B) {
    take_time(ME == B);
    for (uint32_t page = 0; ME == A && page < PAGES; page++) {
        fill(slot(page));
        noc_async_write(slot(page), on(B, slot(page)), PAGE); // <-
        noc_async_write_barrier();
        signal(counter, 0);
    }
    return ME == B;
}

SHORTHAND void fetch(uint64_t from, uint32_t to, uint32_t size) {
    noc_async_read(from, to, size);
    noc_async_read_barrier();
    invalidate_l1_cache();
}

RULE(noc_read_follows_only_the_count_that_it_needs, "race") {
    if (!send_and_count(C))
        return;
    const uint32_t copy = slot(6);
    const uint64_t count = on(C, get_semaphore(0));
    do {
        fetch(count, copy, 4);
    } while (*words(copy) < PAGES - faulty);
    use_last_page();
}

RULE(noc_read_of_a_count_that_is_used_follows_that_count, "race") {
    if (!send_and_count(C))
        return;
    for (uint32_t done = 0, sent = 0; done < PAGES * !faulty; done = sent) {
        do {
            fetch(on(C, get_semaphore(0)), slot(6), 4);
        } while ((sent = *words(slot(6))) == done);
        for (uint32_t page = done; page < sent; page++)
            use(words(slot(page))[0]);
    }
    use_last_page();
}

// Page 1 of the source starts with 65.
RULE(first_noc_read_of_a_count_in_dram, "race") {
    take_time(ME == B);
    for (uint32_t page = 0; ME == A && page < PAGES; page++) {
        fill(slot(page));
        words(slot(page))[0] = 66 + page;
        noc_async_write(slot(page), on(B, slot(page)), PAGE); // <-
        noc_async_write_barrier();
        noc_async_write(slot(page), page_of(SRC, 1), 32);
        noc_async_write_barrier();
    }
    if (ME != B)
        return;
    do {
        fetch(page_of(SRC, 1), slot(6), 64);
    } while (*words(slot(6)) < 65 + PAGES - faulty);
    use_last_page();
}

RULE(noc_read_that_nothing_looks_at_is_no_wait, "race") {
    if (!send_and_count())
        return;
    if (!faulty)
        noc_semaphore_wait(sem(0), PAGES);
    fetch(on(B, get_semaphore(0)), slot(6), 4);
    use_last_page();
}

RULE(poll_through_a_volatile_variable, "race") {
    if (!send_and_count())
        return;
    volatile uint32_t sent;
    do {
        invalidate_l1_cache();
        sent = *sem(0);
    } while (sent < PAGES - faulty);
    use_last_page();
}

RULE(volatile_variable_that_is_used_later_follows_its_value, "race") {
    if (!send_and_count())
        return;
    volatile uint32_t sent = 0;
    for (uint32_t done = 0; done < PAGES * !faulty;) {
        do {
            sent = *sem(0);
        } while (sent == done);
        cb_reserve_back(QUEUE, 1);
        for (; done < sent; done++)
            use(words(slot(done))[0]);
    }
    use_last_page();
}

// A fills the pages of its own L1, and counts them in its shard, which starts with ones.
SHORTHAND bool fill_and_count(auto count) {
    take_time(ME == A2);
    for (uint32_t page = 0; ME == A && page < PAGES; page++) {
        fill(slot(page)); // <-
        count(page + 2);
    }
    return ME == A2;
}

RULE(first_poll_of_a_word_that_was_stored_to, "race") {
    volatile uint32_t *count = words(arg(SHARD));
    if (!fill_and_count([=](uint32_t value) INLINED { *count = value; }))
        return;
    while (*count < PAGES + 1 - faulty)
        invalidate_l1_cache();
    use_last_page();
}

RULE(first_wait_on_a_word_that_was_raised_in_place, "race") {
    volatile uint32_t *count = words(arg(SHARD));
    if (!fill_and_count([=](uint32_t) INLINED { *count = *count + 1; }))
        return;
    noc_semaphore_wait_min(count, PAGES + 1 - faulty);
    use_last_page();
}

RULE(first_poll_of_a_byte, "race") {
    auto *flags = reinterpret_cast<volatile uint8_t *>(arg(SHARD));
    take_time(ME == A2);
    if (ME == A) {
        flags[2] = 1;
        fill(slot(PAGES - 1)); // <-
        flags[1] = 1;
    }
    if (ME != A2)
        return;
    while (flags[1 + faulty] == 0)
        invalidate_l1_cache();
    use_last_page();
}

RULE(poll_sees_no_value_that_it_knows_to_be_gone, "race") {
    volatile uint32_t *state = words(arg(SHARD));
    if (ME == A) {
        *state = 5;
        noc_semaphore_set(sem(0), 1);
        take_time(false);
        fill(slot(PAGES - 1)); // <-
        *state = 6;
    }
    if (ME != A2)
        return;
    take_time(true);
    if (!faulty)
        noc_semaphore_wait(sem(0), 1);
    while (*state == 5)
        invalidate_l1_cache();
    use_last_page();
}

RULE(poll_that_soon_gives_up_is_no_wait, "race") {
    if (!send_and_count())
        return;
    volatile uint32_t *count = sem(0);
    const uint32_t attempts = faulty ? 1000 : 10000000;
    for (uint32_t i = 0; *count < PAGES && i < attempts; i++) // <-
        invalidate_l1_cache();
    use_last_page();
}

RULE(poll_whose_failure_is_heeded_is_a_wait, "race") {
    if (!send_and_count())
        return;
    volatile uint32_t *count = sem(0);
    uint32_t left = 1000;
    while (!faulty && *count < PAGES && --left > 0)
        invalidate_l1_cache();
    cb_reserve_back(QUEUE, 1);
    if (left > 0)
        use_last_page();
}

RULE(two_looks_are_no_wait, "race") {
    if (!send_and_count())
        return;
    if (!faulty)
        noc_semaphore_wait(sem(0), PAGES);
    volatile uint32_t *count = sem(0);
    if (*count < PAGES) {
        invalidate_l1_cache();
        if (*count < PAGES)
            invalidate_l1_cache();
    }
    use_last_page();
}

constexpr void (*SCENARIOS[])(bool) = {
    noc_read_follows_only_the_count_that_it_needs,
    noc_read_of_a_count_that_is_used_follows_that_count,
    first_noc_read_of_a_count_in_dram,
    noc_read_that_nothing_looks_at_is_no_wait,
    poll_through_a_volatile_variable,
    volatile_variable_that_is_used_later_follows_its_value,
    first_poll_of_a_word_that_was_stored_to,
    first_wait_on_a_word_that_was_raised_in_place,
    first_poll_of_a_byte,
    poll_sees_no_value_that_it_knows_to_be_gone,
    poll_that_soon_gives_up_is_no_wait,
    poll_whose_failure_is_heeded_is_a_wait,
    two_looks_are_no_wait,
};

void kernel_main() {
    SCENARIOS[arg(SCENARIO)](arg(FAULTY));
    noc_async_full_barrier();
}
