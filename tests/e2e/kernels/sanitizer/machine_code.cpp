// The rules that rest on reading a kernel's machine code, in the form of scenarios.cpp.
// lint:
#include "scenarios.h"

// Hand-written polls. A sends PAGES pages to B, and counts each on semaphore 0.

constexpr uint32_t PAGES = 4;

SHORTHAND void send_and_count() {
    for (uint32_t page = 0; page < PAGES; page++) {
        fill(slot(page));
        noc_async_write(slot(page), on(B, slot(page)), PAGE); // <-
        signal(B, 0);
    }
}

SHORTHAND void use_last_page() {
    use(words(slot(PAGES - 1))[0]); // <-
}

RULE(poll_follows_only_the_count_that_it_needs, "race") {
    if (ME == A)
        send_and_count();
    if (ME != B)
        return;
    while (*sem(0) < PAGES - faulty) {
    }
    use_last_page();
}

RULE(poll_reloads_its_bound_from_an_argument, "race") {
    if (ME == A)
        send_and_count();
    if (ME != B)
        return;
    while (*sem(0) + arg(FAULTY) < PAGES)
        invalidate_l1_cache();
    use_last_page();
}

RULE(poll_through_a_call, "race") {
    if (ME == A)
        send_and_count();
    if (ME != B)
        return;
    while (peek(sem(0)) < PAGES - faulty) {
    }
    use(peek(words(slot(PAGES - 1)))); // <-
}

RULE(poll_for_each_page, "race") {
    if (ME == A)
        send_and_count();
    for (uint32_t page = 0; ME == B && page < PAGES; page++) {
        while (*sem(0) < page + !faulty)
            invalidate_l1_cache();
        use(words(slot(page))[0]); // <-
    }
}

RULE(poll_whose_value_is_used_follows_that_value, "race") {
    if (ME == A)
        send_and_count();
    for (uint32_t done = 0, sent = 0; ME == B && done < PAGES;) {
        while ((sent = *sem(0)) == done)
            invalidate_l1_cache();
        for (; done < sent; done++)
            use(words(slot(done))[0]);
    }
    if (ME == C && faulty)
        noc_async_read(on(B, slot(0)), slot(0), PAGE); // <-
}

RULE(poll_of_a_count_that_is_stored, "race") {
    for (uint32_t page = 0; ME == A && page < PAGES; page++) {
        fill(slot(page)); // <-
        *sem(0) = page + 1;
    }
    if (ME != A2)
        return;
    while (*sem(0) < PAGES - faulty) {
    }
    use_last_page();
}

RULE(stored_count_keeps_its_place_among_a_loops_stores, "race") {
    volatile uint32_t *count = words(arg(SHARD)), *data = words(slot(0));
    const uint32_t last = 8 + arg(NOC_Y);
    for (uint32_t i = 2; ME == A && i <= last + 1; i++) {
        *count = i;
        if (i <= last)
            data[i % 2] = i; // <-
    }
    if (ME != A2)
        return;
    while (!faulty && *count <= last) {
    }
    use(data[0] + data[1]); // <-
}

RULE(poll_with_a_limit_on_its_attempts, "race") {
    if (ME == A)
        send_and_count();
    if (ME != B)
        return;
    for (uint32_t attempts = 0; *sem(0) < PAGES - faulty && attempts < 1U << 30; attempts++) {
    }
    use_last_page();
}

RULE(one_look_and_a_delay_is_no_wait, "race") {
    if (ME == A)
        send_and_count();
    if (ME != B)
        return;
    if (!faulty)
        noc_semaphore_wait(sem(0), PAGES);
    if (*sem(0) < PAGES) {
        for (uint32_t i = 0; i < 100; i++)
            asm volatile("nop");
    }
    use_last_page();
}

RULE(one_look_that_decides_is_a_wait, "race") {
    if (ME == A)
        send_and_count();
    if (ME != B)
        return;
    if (faulty || *sem(0) == PAGES)
        use_last_page();
}

// A's shard holds 1 in every word, until B lowers one of four flags.
SHORTHAND void send_and_lower_a_flag() {
    fill(slot(0));
    noc_async_write(slot(0), on(A, slot(0)), PAGE); // <-
    noc_async_write_barrier();
    noc_inline_dw_write(on(A, arg(SHARD) + 32), 0);
}

RULE(flags_in_turn_by_a_remainder, "race") {
    if (ME == B)
        send_and_lower_a_flag();
    if (ME != A)
        return;
    for (uint32_t i = 0; !faulty && words(arg(SHARD))[4 * i] != 0;)
        i = (i + 1) % 4;
    use(words(slot(0))[0]); // <-
}

RULE(flags_in_turn_by_two_loops, "race") {
    if (ME == B)
        send_and_lower_a_flag();
    if (ME != A)
        return;
    for (bool found = faulty; !found; invalidate_l1_cache()) {
        for (uint32_t i = 0; i < 3 + (arg(NOC_Y) > 0) && !found; i++)
            found = words(arg(SHARD))[4 * i] == 0;
    }
    use(words(slot(0))[0]); // <-
}

RULE(flags_in_turn_by_a_count_of_those_seen, "race") {
    if (ME == B)
        send_and_lower_a_flag();
    if (ME != A)
        return;
    for (uint32_t done = 2 + faulty; done < 2 + (arg(NOC_Y) > 0); invalidate_l1_cache())
        done += words(arg(SHARD))[4 * done] == 0;
    use(words(slot(0))[0]); // <-
}

RULE(first_look_ahead_of_the_loop, "race") {
    if (ME == A)
        send_and_count();
    if (ME != B)
        return;
    volatile uint32_t *count = sem(0);
    uint32_t sent = *count;
    while (sent < PAGES - faulty) {
        sent = *count;
        invalidate_l1_cache();
    }
    use_last_page();
}

SHORTHAND uint32_t word_at(uint32_t address) {
    return *words(address);
}

RULE(accessor_of_a_poll_also_loads_data, "race") {
    const uint32_t flag = arg(SHARD), data = slot(0);
    if (ME == A) {
        *words(data) = 5;
        *words(flag) = 0;
        if (faulty)
            *words(data) = 6; // <-
        noc_semaphore_set(sem(0), 1);
    }
    if (ME != A2)
        return;
    while (word_at(flag) != 0)
        invalidate_l1_cache();
    if (word_at(data) == 7) // <-
        fill(slot(1));
}

RULE(probe_of_a_hash_table_is_no_poll, "race") {
    if (ME == A) {
        memset(bytes(slot(0)), 0, PAGE); // <-
        noc_semaphore_set(sem(0), 1);
    }
    if (ME != A2)
        return;
    if (!faulty)
        noc_semaphore_wait(sem(0), 1);
    volatile uint32_t *table = words(slot(0));
    for (uint32_t hash = arg(NOC_Y); table[hash % 64] != 0;) // <-
        hash++;
}

RULE(repeated_scan_is_no_poll, "race") {
    if (ME == A) {
        fill(slot(0)); // <-
        noc_semaphore_set(sem(0), 1);
    }
    if (ME != A2)
        return;
    if (!faulty)
        noc_semaphore_wait(sem(0), 1);
    const uint32_t rounds = arg(NOC_Y), length = arg(FIRST_NOC_X) + 2;
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t i = 0; i < length; i++) {
            if (words(slot(0))[i] > 5) // <-
                use(i);
        }
    }
}

// Words of which only the low half is written.

SHORTHAND volatile uint32_t *half_written() {
    *reinterpret_cast<volatile uint16_t *>(slot(0)) = 7;
    return words(slot(0));
}

RULE(mask_in_a_register_drops_bytes, "uninitialized") {
    if (ME != A)
        return;
    volatile uint32_t *word = half_written(), *out = words(slot(1));
    for (uint32_t i = 0; faulty && i < arg(NOC_Y); i++)
        out[i] = *word & 0x1F0F0; // <-
    for (uint32_t i = 0; i < arg(NOC_Y); i++)
        out[i] = *word & 0xF0F0;
}

RULE(shift_and_sum_drop_bytes, "uninitialized") {
    if (ME != A)
        return;
    volatile uint32_t *word = half_written(), *out = words(slot(1));
    if (faulty)
        *out = *word >> 8; // <-
    *out = (*word + arg(SRC)) << 16;
}

RULE(test_of_one_bit_uses_one_byte, "uninitialized") {
    if (ME != A)
        return;
    volatile uint32_t *word = half_written();
    if (faulty && (*word & 1 << 20)) // <-
        fill(slot(1));
    if (*word & 1 << 14)
        fill(slot(2));
}

RULE(half_may_be_put_into_a_word, "uninitialized") {
    if (ME != A)
        return;
    volatile uint32_t *word = words(slot(0)), *other = words(slot(1));
    const uint32_t low = arg(NOC_Y);
    if (faulty)
        *other = (*word & 0xFFFF0000) | low; // <-
    *word = (*word & 0xFFFF0000) | low;
}

RULE(loop_may_copy_unwritten_bytes, "uninitialized") {
    if (ME != A)
        return;
    volatile uint32_t *from = words(slot(0)), *to = words(slot(1));
    from[0] = 3;
    for (uint32_t i = 0; i < 8; i++)
        to[i] = from[i];
    use(to[faulty]); // <-
}

RULE(sum_needs_a_buffer_that_was_cleared, "uninitialized") {
    if (ME != A)
        return;
    if (!faulty)
        fill(slot(0));
    volatile uint32_t *bin = words(slot(0)) + arg(NOC_Y);
    *bin = *bin + 1; // <-
}

RULE(array_takes_only_written_elements, "uninitialized") {
    if (ME != A)
        return;
    uint32_t array[PAGE / 4 + 1];
    volatile uint32_t *from = words(slot(0));
    const uint32_t count = PAGE / 4 + faulty;
    fill(slot(0));
    for (uint32_t i = 0; i < count; i++)
        array[i] = from[i]; // <-
    use(array[arg(NOC_Y)]);
}

volatile uint32_t variable;

RULE(store_that_a_jump_reaches_without_the_load_is_no_copy, "uninitialized") {
    if (ME != A)
        return;
    asm volatile("li t6, 5\n\tbeqz %0, 1f\n\tlw t6, 0(%1)\n1:\tsw t6, 0(%2)" // <-
                 :
                 : "r"(faulty), "r"(slot(0)), "r"(&variable)
                 : "t6", "memory");
}

RULE(store_of_another_value_than_the_register_last_loaded_is_no_copy, "uninitialized") {
    if (ME != A)
        return;
    asm volatile("lw t6, 0(%1)\n\tsw t6, 4(%1)\n\t" // <-
                 "li t6, 5\n\tbeqz %0, 1f\n\tlw t6, 0(%1)\n1:\tsw t6, 0(%2)"
                 :
                 : "r"(faulty), "r"(slot(0)), "r"(&variable)
                 : "t6", "memory");
}

RULE(half_written_word_may_be_copied_twice_after_a_wait, "uninitialized") {
    if (ME != A)
        return;
    volatile uint32_t *word = half_written(), *out = words(slot(1));
    const uint32_t value = *word;
    cb_reserve_back(QUEUE, 1);
    out[0] = value;
    out[1] = value;
    use(reinterpret_cast<volatile uint16_t *>(out)[2 + faulty]); // <-
}

// Accesses that are not in the C++.

RULE(inline_assembly_is_watched, "race") {
    if (ME != A)
        return;
    noc_async_read(page_of(SRC, 0), slot(0), PAGE); // <-
    if (!faulty)
        noc_async_read_barrier();
    asm volatile("sw zero, 8(%0)" : : "r"(slot(0)) : "memory"); // <-
}

RULE(library_function_is_watched, "race") {
    if (ME != A)
        return;
    noc_async_read(page_of(SRC, 0), slot(0), PAGE); // <-
    if (!faulty)
        noc_async_read_barrier();
    use(memchr(bytes(slot(0)), 0, arg(NOC_Y)) != nullptr); // <-
}

RULE(store_into_the_port, "bad-access") {
    if (ME == A && faulty)
        *words(CRADLE_PORT_BASE) = 0; // <-
}

RULE(loop_of_stores_over_the_firmware, "bad-access") {
    for (uint32_t at = CRADLE_ARENA_BASE - 4096; ME == A && faulty; at += 4)
        *words(at) = ~0U; // <-
}

constexpr void (*SCENARIOS[])(bool) = {
    poll_follows_only_the_count_that_it_needs,
    poll_reloads_its_bound_from_an_argument,
    poll_through_a_call,
    poll_for_each_page,
    poll_whose_value_is_used_follows_that_value,
    poll_of_a_count_that_is_stored,
    stored_count_keeps_its_place_among_a_loops_stores,
    poll_with_a_limit_on_its_attempts,
    one_look_and_a_delay_is_no_wait,
    one_look_that_decides_is_a_wait,
    flags_in_turn_by_a_remainder,
    flags_in_turn_by_two_loops,
    flags_in_turn_by_a_count_of_those_seen,
    first_look_ahead_of_the_loop,
    accessor_of_a_poll_also_loads_data,
    probe_of_a_hash_table_is_no_poll,
    repeated_scan_is_no_poll,
    mask_in_a_register_drops_bytes,
    shift_and_sum_drop_bytes,
    test_of_one_bit_uses_one_byte,
    half_may_be_put_into_a_word,
    loop_may_copy_unwritten_bytes,
    sum_needs_a_buffer_that_was_cleared,
    array_takes_only_written_elements,
    store_that_a_jump_reaches_without_the_load_is_no_copy,
    store_of_another_value_than_the_register_last_loaded_is_no_copy,
    half_written_word_may_be_copied_twice_after_a_wait,
    inline_assembly_is_watched,
    library_function_is_watched,
    store_into_the_port,
    loop_of_stores_over_the_firmware,
};

void kernel_main() {
    SCENARIOS[arg(SCENARIO)](arg(FAULTY));
    noc_async_full_barrier();
}
