// The rules for never-written bytes and stray accesses, in the form of scenarios.cpp.
// lint:
#include "scenarios.h"

// Never-written bytes.

RULE(load_of_unwritten_bytes, "uninitialized") {
    if (ME != A)
        return;
    memset(bytes(slot(0)), 0, 8 - faulty);
    use(words(slot(0))[1]); // <-
}

template <uint32_t FIRST, bool ALWAYS>
SHORTHAND void clear_unless_clear(volatile uint32_t *word) {
    if (word[3] != 0 || ALWAYS) // <-
        for (uint32_t i = FIRST; i < PAGE / sizeof *word; i++)
            word[i] = 0;
}

RULE(dropped_load_may_precede_a_fill, "uninitialized") {
    if (ME == A && faulty)
        clear_unless_clear<4, true>(words(slot(0))); // <-
    else if (ME == A)
        clear_unless_clear<3, true>(words(slot(1)));
}

RULE(unwritten_bytes_travel, "uninitialized") {
    if (ME != A)
        return;
    words(slot(0))[0] = 1;
    memcpy(bytes(slot(1)), bytes(slot(0)), PAGE);  // <-
    noc_async_read(on(A, slot(1)), slot(2), PAGE); // <-
    noc_async_read_barrier();
    use(words(slot(2))[faulty]); // <-
}

RULE(half_filled_page_reaches_a_tensor, "uninitialized") {
    if (ME == A) {
        memset(bytes(get_write_ptr(QUEUE)), 0, faulty ? PAGE / 2 : PAGE);
        cb_push_back(QUEUE, 1); // <-
    } else if (ME == A2) {
        cb_wait_front(QUEUE, 1);
        noc_async_write(get_read_ptr(QUEUE), page_of(DST, 0), PAGE); // <-
    }
}

RULE(tensor_may_be_overwritten_later, "uninitialized") {
    if (ME != A)
        return;
    fill(slot(1));
    noc_async_write(slot(0), page_of(DST, 0), PAGE); // <-
    noc_async_write(slot(1), page_of(DST, 0), PAGE - faulty);
}

RULE(shard_written_in_place, "uninitialized") {
    if (ME != A)
        return;
    if (!faulty)
        fill(slot(0));
    memcpy(bytes(arg(SHARD)), bytes(slot(0)), PAGE); // <-
}

RULE(shard_that_another_core_holds, "uninitialized") {
    if (ME == (faulty ? B : A))
        use(words(arg(SHARD))[0]); // <-
}

RULE(padding_may_move_but_not_be_loaded, "uninitialized") {
    if (ME != A)
        return;
    noc_async_read(page_of(PADDED, 0), slot(0), 2048);
    noc_async_read_barrier();
    use(words(slot(0))[faulty ? 2 : 1]); // <-
    noc_async_write(slot(0), page_of(PADDED, 0), 2048);
}

RULE(structure_may_have_holes, "uninitialized") {
    struct Holed {
        uint8_t small;
        uint32_t large[4];
    };
    if (ME != A)
        return;
    Holed *from = (Holed *)slot(0), *to = (Holed *)slot(1);
    if (!faulty)
        from->small = 1;
    asm volatile("" ::: "memory");
    *to = *from;
    asm volatile("" ::: "memory");
    Holed variable = *to; // <-
    asm volatile("" : : "m"(variable));
}

// Stray accesses.

RULE(misaligned_load, "misaligned-access") {
    if (ME != A)
        return;
    fill(slot(0));
    use(*words(slot(0) + (faulty ? 2 : 4))); // <-
}

RULE(pointer_past_the_arguments, "arg-range") {
    if (ME == A)
        use(words(get_common_arg_addr(FIRST_NOC_X))[C + faulty]); // <-
}

RULE(store_past_a_buffer, "out-of-bounds") {
    if (ME == A)
        words(get_write_ptr(QUEUE))[2 * PAGE / 4 - 1 + faulty] = 0; // <-
}

RULE(memset_over_the_end_of_a_buffer, "out-of-bounds") {
    if (ME == A)
        memset(bytes(get_write_ptr(QUEUE)), 0, 2 * PAGE + faulty); // <-
}

RULE(memset_over_the_topmost_shard, "bad-access") {
    if (ME == A)
        memset(bytes(arg(SHARD)), 0, PAGE + faulty); // <-
}

RULE(read_past_the_topmost_shard, "noc-address") {
    if (ME == B)
        noc_async_read(on(A, arg(SHARD) + faulty * PAGE), slot(0), PAGE); // <-
}

RULE(pointer_into_the_firmware, "bad-access") {
    if (ME == A)
        use(*words(faulty ? 0x80100000 : MEM_ZEROS_BASE)); // <-
}

RULE(store_through_a_null_pointer, "bad-access") {
    if (ME == A)
        *words(faulty ? arg(FAULTY) - 1 : slot(0)) = 0; // <-
}

RULE(reads_that_fill_end_together, "race") {
    if (ME != A)
        return;
    const uint64_t zeros = get_noc_addr(MEM_ZEROS_BASE);
    const uint32_t first = slot(0), count = 5 + (arg(NOC_Y) > 0), covered = count - faulty;
    for (uint32_t i = 0; i < count; i++) {
        noc_async_read(zeros, first + i * PAGE, PAGE); // <-
        if (i + 1 == covered)
            noc_async_read_barrier();
    }
    use(words(first + (count - 1) * PAGE)[0]); // <-
}

RULE(long_gather_moves_unwritten_bytes, "uninitialized") {
    if (ME != A)
        return;
    constexpr uint32_t COUNT = 3 * PAGE, HOLE = 701;
    auto *from = reinterpret_cast<volatile uint8_t *>(slot(0)), *to = from + COUNT;
    memset(bytes(slot(0)), 1, HOLE);
    memset(bytes(slot(0) + HOLE + 1), 1, COUNT - HOLE - 1);
    for (uint32_t i = 0; i < COUNT; i++)
        to[COUNT - 1 - i] = from[i];
    use(to[COUNT - HOLE - faulty]); // <-
}

void (*const SCENARIOS[])(bool) = {
    load_of_unwritten_bytes,
    dropped_load_may_precede_a_fill,
    unwritten_bytes_travel,
    half_filled_page_reaches_a_tensor,
    tensor_may_be_overwritten_later,
    shard_written_in_place,
    shard_that_another_core_holds,
    padding_may_move_but_not_be_loaded,
    structure_may_have_holes,
    misaligned_load,
    pointer_past_the_arguments,
    store_past_a_buffer,
    memset_over_the_end_of_a_buffer,
    memset_over_the_topmost_shard,
    read_past_the_topmost_shard,
    pointer_into_the_firmware,
    store_through_a_null_pointer,
    reads_that_fill_end_together,
    long_gather_moves_unwritten_bytes,
};

void kernel_main() {
    SCENARIOS[arg(SCENARIO)](arg(FAULTY));
    noc_async_full_barrier();
}
