// Each rule of order as a few lines that are correct unless `faulty`. Every marked line of
// a rule, and of a function here that it calls, must be among its finding's places. They share one
// source, so that two images serve every test.
// lint:
#include "scenarios.h"

// Barriers and flushes.

RULE(load_needs_read_barrier, "race") {
    if (ME != A)
        return;
    noc_async_read(page_of(SRC, 0), slot(0), PAGE); // <-
    faulty ? noc_async_write_barrier() : noc_async_read_barrier();
    use(words(slot(0))[9]); // <-
}

RULE(tested_load_is_no_poll, "race") {
    if (ME != A)
        return;
    noc_async_read(page_of(SRC, 0), slot(0), PAGE); // <-
    if (!faulty)
        noc_async_read_barrier();
    for (uint32_t i = 0; i < 64 && words(slot(0))[i] != 40; i++) { // <-
    }
}

RULE(loop_bound_is_no_poll, "race") {
    if (ME != A)
        return;
    noc_async_read(page_of(SRC, 0), slot(0), PAGE); // <-
    if (!faulty)
        noc_async_read_barrier();
    for (uint32_t i = 0; i < words(slot(0))[7] % 64; i++) // <-
        use(i);
}

RULE(two_reads_into_the_same_bytes, "race") {
    if (ME != A)
        return;
    for (uint32_t i = 0; i < 2; i++)
        noc_async_read(page_of(SRC, 0), slot(faulty ? 0 : i), PAGE); // <-
}

RULE(neighbouring_bytes_do_not_race, "race") {
    if (ME != A)
        return;
    noc_async_read(page_of(SRC, 0), slot(0), 5 + faulty);   // <-
    *reinterpret_cast<volatile uint8_t *>(slot(0) + 5) = 1; // <-
}

RULE(flush_releases_the_source, "race") {
    if (ME != A)
        return;
    fill(slot(0));
    noc_async_write(slot(0), page_of(DST, 0), PAGE); // <-
    if (!faulty)
        noc_async_writes_flushed();
    words(slot(0))[3] = 7; // <-
}

RULE(flush_does_not_deliver, "race") {
    if (ME == A) {
        fill(slot(0));
        noc_async_write(slot(0), page_of(DST, 0), PAGE); // <-
        faulty ? noc_async_writes_flushed() : noc_async_write_barrier();
        signal(B, 0); // <-
    } else if (ME == B) {
        noc_semaphore_wait(sem(0), 1);
        noc_async_read(page_of(DST, 0), slot(0), PAGE); // <-
    }
}

RULE(barrier_covers_one_noc, "race") {
    if (ME != A)
        return;
    noc_async_read(on(A, MEM_ZEROS_BASE), slot(0), PAGE); // <-
    noc_async_read_barrier_with_trid(0, faulty); // only a tagged wait may use the other NOC
    use(words(slot(0))[0]);                      // <-
}

RULE(barrier_covers_one_transaction_id, "race") {
    if (ME != A)
        return;
    for (uint32_t id = 1; id <= 2; id++) {
        noc_async_read_set_trid(id);
        noc_async_read(page_of(SRC, id), slot(id), PAGE); // <-
    }
    noc_async_read_barrier_with_trid(2);
    use(words(slot(faulty ? 1 : 2))[0]); // <-
    noc_async_read_set_trid(0);
}

RULE(completion_poll_is_a_barrier, "race") {
    if (ME != A)
        return;
    noc_async_read(page_of(SRC, 0), slot(0), PAGE); // <-
    while (!faulty && !ncrisc_noc_reads_flushed(noc_index)) {
    }
    use(words(slot(0))[0]); // <-
}

RULE(posted_writes_have_their_own_flush, "race") {
    if (ME != A)
        return;
    fill(slot(0));
    noc_async_write_one_packet<true, true>(slot(0), on(B, slot(0)), PAGE); // <-
    faulty ? noc_async_write_barrier() : noc_async_posted_writes_flushed();
    fill(slot(0)); // <-
}

RULE(source_and_destination_overlap, "race") {
    if (ME != A)
        return;
    fill(slot(0));
    noc_async_read(on(A, slot(0)), slot(0) + (faulty ? 16 : 64), 64); // <-
    noc_async_read_barrier();
    noc_async_write(slot(0), on(A, slot(0)), 64);
}

// Paths.

RULE(writes_on_one_path_keep_their_order, "race") {
    if (ME != A)
        return;
    fill(slot(0));
    noc_async_write(slot(0), on(B, slot(1)), PAGE);                            // <-
    noc_async_write(slot(0), on(B, slot(1)), PAGE, noc_index, faulty ? 2 : 1); // <-
}

RULE(read_follows_write_but_not_the_reverse, "race") {
    if (ME != A)
        return;
    fill(slot(0));
    noc_async_write(slot(0), page_of(DST, 0), PAGE);
    noc_async_read(page_of(DST, 0), slot(1), PAGE); // <-
    if (!faulty)
        noc_async_read_barrier();
    noc_async_write(slot(0), page_of(DST, 0), PAGE); // <-
}

RULE(increment_follows_unicast_data_only, "race") {
    if (ME == A) {
        fill(slot(0));
        if (faulty)
            noc_async_write_multicast(slot(0), on_b_and_c(slot(0)), PAGE, 2); // <-
        else
            noc_async_write(slot(0), on(B, slot(0)), PAGE);
        signal(B, 0); // <-
    } else if (ME == B) {
        noc_semaphore_wait(sem(0), 1);
        use(words(slot(0))[5]); // <-
    }
}

RULE(flag_retires_only_what_came_before, "race") {
    if (ME == A) {
        fill(slot(0));
        if (faulty)
            signal(B, 0);                               // <-
        noc_async_write(slot(0), on(B, slot(0)), PAGE); // <-
        if (!faulty)
            signal(B, 0);
    } else if (ME == B) {
        noc_semaphore_wait(sem(0), 1);
        use(words(slot(0))[5]); // <-
    }
}

RULE(answer_frees_the_multicast_source, "race") {
    if (ME == A) {
        fill(slot(0));
        noc_semaphore_set(sem(1), 1);
        noc_async_write_multicast(slot(0), on_b_and_c(slot(0)), PAGE, 2, true); // <-
        noc_semaphore_set_multicast(get_semaphore(1), on_b_and_c(get_semaphore(1)), 2);
        noc_semaphore_wait(sem(0), 1);
        fill(slot(0)); // <-
    } else if (ME == C) {
        if (!faulty)
            noc_semaphore_wait(sem(1), 1);
        signal(A, 0);
    }
}

RULE(loopback_needs_a_flush, "race") {
    if (ME != B)
        return;
    fill(slot(0));
    noc_async_write_multicast_loopback_src(slot(0), on_b_and_c(slot(1)), PAGE, 2); // <-
    if (!faulty)
        noc_async_writes_flushed();
    use(words(slot(1))[0]); // <-
}

RULE(flush_does_not_deliver_a_write_to_oneself, "race") {
    if (ME != B)
        return;
    fill(slot(0));
    noc_async_write(slot(0), on(B, slot(1)), PAGE); // <-
    faulty ? noc_async_writes_flushed() : noc_async_write_barrier();
    use(words(slot(1))[0]); // <-
}

RULE(signal_from_the_risc_that_did_not_write, "race") {
    if (ME == A2) {
        fill(slot(0));
        noc_async_write(slot(0), page_of(DST, 0), PAGE); // <-
        noc_async_write_barrier();
        noc_semaphore_set(sem(1), 1);
    } else if (ME == A) {
        if (!faulty)
            noc_semaphore_wait(sem(1), 1);
        signal(B, 0); // <-
    } else if (ME == B) {
        noc_semaphore_wait(sem(0), 1);
        noc_async_read(page_of(DST, 0), slot(0), PAGE); // <-
    }
}

// Circular buffers.

RULE(push_before_barrier, "race") {
    if (ME == A) {
        cb_reserve_back(QUEUE, 1);
        noc_async_read(page_of(SRC, 0), get_write_ptr(QUEUE), PAGE); // <-
        if (!faulty)
            noc_async_read_barrier();
        cb_push_back(QUEUE, 1); // <-
    } else if (ME == A2) {
        cb_wait_front(QUEUE, 1);
        use(words(get_read_ptr(QUEUE))[0]); // <-
    }
}

RULE(store_after_push, "race") {
    if (ME == A) {
        uint32_t page = get_write_ptr(QUEUE);
        fill(page);
        cb_push_back(QUEUE, 1); // <-
        if (faulty)
            words(page)[0] = 2; // <-
    } else if (ME == A2) {
        cb_wait_front(QUEUE, 1);
        use(words(get_read_ptr(QUEUE))[0]); // <-
    }
}

RULE(wait_follows_only_the_push_it_needs, "race") {
    if (ME == A) {
        for (uint32_t i = 0; i < 2; i++) {
            cb_reserve_back(QUEUE, 1);
            fill(get_write_ptr(QUEUE)); // <-
            cb_push_back(QUEUE, 1);
        }
    } else if (ME == A2) {
        cb_wait_front(QUEUE, faulty ? 1 : 2);
        use(words(get_read_ptr(QUEUE) + PAGE)[0]); // <-
    }
}

RULE(reserve_follows_only_the_pop_it_needs, "race") {
    if (ME == A) {
        uint32_t base = get_write_ptr(QUEUE);
        fill(base + PAGE);
        cb_push_back(QUEUE, 2);
        cb_reserve_back(QUEUE, faulty ? 1 : 2);
        fill(base + PAGE); // <-
    } else if (ME == A2) {
        cb_wait_front(QUEUE, 2);
        cb_pop_front(QUEUE, 1);
        use(words(get_read_ptr(QUEUE))[0]); // <-
        cb_pop_front(QUEUE, 1);
    }
}

RULE(page_pushed_while_it_is_being_sent, "race") {
    for (uint32_t i = 0; i < 3; i++) {
        if (ME == A) {
            cb_reserve_back(QUEUE, 1);
            fill(get_write_ptr(QUEUE));                                   // <-
            noc_async_write(get_write_ptr(QUEUE), page_of(DST, i), PAGE); // <-
            if (!faulty)
                noc_async_writes_flushed();
            cb_push_back(QUEUE, 1); // <-
        } else if (ME == A2) {
            cb_wait_front(QUEUE, 1);
            cb_pop_front(QUEUE, 1);
        }
    }
}

RULE(two_consumers, "race") {
    if (ME == A) {
        cb_push_back(QUEUE, 1);
        cb_wait_front(QUEUE, 1); // <-
        noc_semaphore_set(sem(0), 1);
    } else if (ME == A2) {
        cb_wait_front(QUEUE, 1);
        if (!faulty)
            noc_semaphore_wait(sem(0), 1);
        cb_pop_front(QUEUE, 1); // <-
    }
}

// Semaphores.

RULE(reset_against_increment, "race") {
    if (ME == A) {
        if (faulty)
            noc_semaphore_set(sem(0), 0); // <-
        noc_semaphore_wait(sem(0), 1);
        noc_semaphore_set(sem(0), 0);
    } else if (ME == B) {
        signal(A, 0); // <-
    }
}

RULE(exact_wait_on_a_rising_counter, "race") {
    if (ME == A) {
        signal(B, 0);
        signal(B, 0); // <-
    } else if (ME == B) {
        if (faulty)
            noc_semaphore_wait(sem(0), 1); // <-
        noc_semaphore_wait_min(sem(0), 1);
    }
}

RULE(counter_orders_only_as_far_as_it_is_awaited, "race") {
    if (ME == A) {
        fill(slot(0));
        for (uint32_t i = 0; i < 4; i++) {
            noc_async_write(slot(0), on(B, slot(i)), PAGE); // <-
            signal(B, 0);
        }
    } else if (ME == B) {
        for (uint32_t i = 0; i < 4; i++) {
            noc_semaphore_wait_min(sem(0), i + 1 - faulty);
            use(words(slot(i))[0]); // <-
        }
    }
}

RULE(counter_gathers_several_senders, "race") {
    if (ME == B || ME == C) {
        fill(slot(0));
        noc_async_write(slot(0), on(A, slot(ME)), PAGE); // <-
        signal(A, 0);
    } else if (ME == A) {
        noc_semaphore_wait_min(sem(0), 2 - faulty);
        use(words(slot(B))[0] + words(slot(C))[0]); // <-
    }
}

RULE(counter_does_not_tell_who_came_first, "race") {
    if (ME == B || ME == C) {
        fill(slot(0));
        noc_async_write(slot(0), on(A, slot(ME)), PAGE);
        signal(A, 0);
        noc_async_full_barrier();
    } else if (ME == A) {
        noc_semaphore_wait_min(sem(0), 2 - faulty);
        use(words(slot(B))[0]); // <-
        noc_semaphore_wait_min(sem(0), 2);
        use(words(slot(C))[0]);
    }
}

RULE(page_pushed_after_a_shared_counter, "race") {
    if (ME == B || ME == C) {
        fill(slot(0));
        noc_async_write(slot(0), on(A, slot(ME)), PAGE);
        signal(A, 0);
    } else if (ME == A) {
        for (uint32_t sender = B; sender <= C; sender++) {
            noc_semaphore_wait_min(sem(0), sender);
            if (!faulty)
                noc_semaphore_wait_min(sem(0), 2);
            cb_reserve_back(QUEUE, 1);
            cb_push_back(QUEUE, 1);
        }
    } else if (ME == A2) {
        for (uint32_t sender = B; sender <= C; sender++) {
            cb_wait_front(QUEUE, 1);
            use(words(slot(sender))[0]); // <-
            cb_pop_front(QUEUE, 1);
        }
    }
}

// With two slots, one receiver can return two credits before the other returns any.
RULE(credits_of_two_receivers_in_one_counter, "race") {
    const uint32_t slots = 1 + faulty;
    if (ME == A)
        fill(slot(0));
    for (uint32_t round = 0; round < 4; round++) {
        const uint32_t page = slot(1 + round % slots);
        if (ME == A) {
            if (round >= slots)
                noc_semaphore_wait_min(sem(0), 2 * (round + 1 - slots));
            for (uint32_t receiver = B; receiver <= C; receiver++) {
                noc_async_write(slot(0), on(receiver, page), PAGE); // <-
                signal(receiver, 1);
            }
        } else if (ME == B || ME == C) {
            noc_semaphore_wait_min(sem(1), round + 1);
            use(words(page)[0]); // <-
            signal(A, 0);
        }
    }
}

// A fast core's next increment may stand in for a slow one's, but it has seen the slow one arrive.
RULE(barrier_of_all_with_all, "race") {
    if (ME > C)
        return;
    for (uint32_t round = 0; round < 4; round++) {
        words(slot(round))[0] = round; // <-
        for (uint32_t core = A; core <= C; core++)
            signal(core, 0);
        noc_semaphore_wait_min(sem(0), 3 * (round + 1) - faulty);
        noc_async_read(on((ME + 1) % 3, slot(round)), slot(7), 4); // <-
        noc_async_read_barrier();
    }
}

RULE(flag_in_a_buffer_raised_twice, "race") {
    if (ME == A) {
        noc_semaphore_set(sem(2), 1);
        noc_semaphore_set_remote(get_semaphore(2), on(B, slot(1)));
        noc_semaphore_set_remote(get_semaphore(2), on(B, slot(faulty ? 1 : 2))); // <-
        noc_async_write_barrier();
    } else if (ME == B) {
        noc_semaphore_wait(words(slot(1)), 1);
        noc_semaphore_set(words(slot(1)), 0); // <-
    }
}

// The shard holds ones from the start.
RULE(flag_in_a_tensor_is_up_already, "race") {
    const uint32_t raised = faulty ? 1 : 2;
    if (ME == B) {
        fill(slot(0));
        noc_async_write(slot(0), on(A, slot(0)), PAGE); // <-
        noc_inline_dw_write(on(A, arg(SHARD)), raised);
        noc_async_write_barrier();
    } else if (ME == A) {
        noc_semaphore_wait(words(arg(SHARD)), raised);
        use(words(slot(0))[0]); // <-
    }
}

RULE(flag_that_was_not_cleared, "race") {
    for (uint32_t round = 0; round < 2; round++) {
        if (ME == A) {
            fill(slot(0));
            noc_semaphore_set(sem(2), 1);
            noc_semaphore_wait_min(sem(0), round + 1);
            noc_async_write(slot(0), on(B, slot(0)), PAGE); // <-
            noc_semaphore_set_remote(get_semaphore(2), on(B, get_semaphore(1)));
            noc_async_writes_flushed();
        } else if (ME == B) {
            if (!faulty)
                noc_semaphore_set(sem(1), 0);
            signal(A, 0);
            noc_semaphore_wait(sem(1), 1);
            use(words(slot(0))[0]); // <-
        }
    }
}

RULE(source_word_changed_before_flush, "race") {
    if (ME != A)
        return;
    noc_semaphore_set(sem(0), 1);
    noc_semaphore_set_remote(get_semaphore(0), on(B, get_semaphore(0))); // <-
    noc_semaphore_set(sem(0), faulty ? 0 : 1);                           // <-
}

RULE(hand_written_poll_of_a_semaphore, "race") {
    if (ME == A) {
        fill(slot(0));
        noc_async_write(slot(0), on(B, slot(0)), PAGE); // <-
        signal(B, 0);
    } else if (ME == B) {
        while (!faulty && *sem(0) == 0)
            invalidate_l1_cache();
        use(words(slot(0))[0]); // <-
    }
}

RULE(semaphore_tested_between_other_work, "race") {
    if (ME == A) {
        fill(slot(0));
        noc_async_write(slot(0), on(B, slot(0)), PAGE); // <-
        signal(B, 0);
    } else if (ME == B) {
        for (uint32_t turns = 0; !faulty && *sem(0) == 0; turns++) {
            words(slot(1))[0] = turns;
            invalidate_l1_cache();
        }
        use(words(slot(0))[0]); // <-
    }
}

RULE(hand_written_flag_in_a_buffer, "race") {
    if (ME == A) {
        words(slot(1))[0] = 0;
        noc_semaphore_set(sem(0), 1);
        if (!faulty)
            fill(slot(0));
        words(slot(1))[0] = 1;
        if (faulty)
            fill(slot(0)); // <-
    } else if (ME == A2) {
        noc_semaphore_wait(sem(0), 1);
        while (words(slot(1))[0] != 1)
            invalidate_l1_cache();
        use(words(slot(0))[0]); // <-
    }
}

// B waits for a page by `spin`, which must count as a poll whatever its shape.
SHORTHAND void poll_for_a_page(bool faulty, auto spin) {
    volatile uint32_t *flag = words(slot(1));
    if (ME == A) {
        noc_semaphore_wait(sem(0), 1);
        fill(slot(0));
        noc_async_write(slot(0), on(B, slot(0)), PAGE); // <-
        noc_async_write(slot(0), on(B, slot(1)), 4, noc_index, faulty ? 2 : 1);
    } else if (ME == B) {
        flag[0] = flag[1] = 0;
        signal(A, 0);
        spin(flag);
        use(words(slot(0))[0]); // <-
    }
}

RULE(spin_bare, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        while (*flag == 0) {
        }
    });
}

RULE(spin_invalidating, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        while (*flag == 0)
            invalidate_l1_cache();
    });
}

RULE(spin_tested_last, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        do {
            invalidate_l1_cache();
        } while (*flag < 1);
    });
}

RULE(spin_recomputed, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        while (words(slot(1))[0] == 0)
            invalidate_l1_cache();
    });
}

RULE(spin_bounded, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        for (int n = 0; n < 9999999 && !*flag; n++)
            invalidate_l1_cache();
    });
}

RULE(spin_counted, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        int n = 0;
        while ((*flag & 1) != 1) {
            invalidate_l1_cache();
            n++;
        }
        use(n);
    });
}

RULE(spin_paused, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        while (!*flag)
            for (volatile int n = 0; n < 9; n++)
                invalidate_l1_cache();
    });
}

RULE(spin_two_words, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        while (flag[1] != 0 || flag[0] == 0)
            invalidate_l1_cache();
    });
}

RULE(spin_one_byte, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        while (*(volatile uint8_t *)flag == 0)
            invalidate_l1_cache();
    });
}

RULE(spin_with_a_waypoint, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        while (*flag == 0) {
            WAYPOINT("SPIN");
            invalidate_l1_cache();
        }
    });
}

RULE(spin_with_a_store, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        for (int n = 0; *flag == 0; n++) {
            flag[8] = n;
            invalidate_l1_cache();
        }
    });
}

RULE(spin_plain_pointer, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        do {
            invalidate_l1_cache();
        } while (!*const_cast<uint32_t *>(flag));
    });
}

RULE(spin_through_a_call, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        while (peek(flag) == 0) {
        }
    });
}

RULE(spin_through_two_calls, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        while (!is_up(flag))
            invalidate_l1_cache();
    });
}

RULE(spin_before_much_branching, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        while (!peek(flag)) {
            flag[8] = 0;
            invalidate_l1_cache();
        }
        for (uint32_t n = 0; n < arg(FAULTY); n++)
            if (arg(SRC) >> n & 1)
                flag[9] = n;
    });
}

RULE(spin_atomic, "race") {
    poll_for_a_page(faulty, [](volatile uint32_t *flag) INLINED {
        while (!__atomic_load_n(flag, __ATOMIC_ACQUIRE))
            invalidate_l1_cache();
    });
}

RULE(load_through_a_call_is_no_poll, "race") {
    if (ME == A) {
        fill(slot(0)); // <-
        noc_semaphore_set(sem(0), 1);
    } else if (ME == A2) {
        if (!faulty)
            noc_semaphore_wait(sem(0), 1);
        for (uint32_t i = 0; i < 8 && is_up(words(slot(0)) + i); i++) { // <-
        }
    }
}

RULE(bound_that_a_peer_stores_is_no_poll, "race") {
    if (ME == A) {
        fill(slot(0)); // <-
        noc_semaphore_set(sem(0), 1);
    } else if (ME == A2) {
        if (!faulty)
            noc_semaphore_wait(sem(0), 1);
        for (uint32_t i = 0; i < words(slot(0))[0] % 64; i++) // <-
            use(i);
    }
}

RULE(flag_polled_by_noc_reads, "race") {
    if (ME == A) {
        words(slot(1))[0] = 0;
        signal(B, 0);
        if (!faulty)
            fill(slot(0));
        words(slot(1))[0] = 1;
        if (faulty)
            fill(slot(0)); // <-
    } else if (ME == B) {
        noc_semaphore_wait(sem(0), 1);
        do {
            noc_async_read(on(A, slot(1)), slot(1), 4);
            noc_async_read_barrier();
            invalidate_l1_cache();
        } while (words(slot(1))[0] == 0);
        noc_async_read(on(A, slot(0)), slot(0), PAGE); // <-
    }
}

// Page 1 of the source starts with 65, until A overwrites it.
RULE(flag_in_dram, "race") {
    if (ME == A) {
        fill(slot(0));
        noc_async_write(slot(0), page_of(DST, 0), PAGE); // <-
        if (!faulty)
            noc_async_write_barrier();
        noc_async_write(slot(0), page_of(SRC, 1), 4);
    } else if (ME == B) {
        do {
            noc_async_read(page_of(SRC, 1), slot(1), 64);
            noc_async_read_barrier();
            invalidate_l1_cache();
        } while (words(slot(1))[0] == 65);
        noc_async_read(page_of(DST, 0), slot(0), PAGE); // <-
    }
}

RULE(loop_of_small_reads_is_no_poll, "race") {
    if (ME == A) {
        fill(slot(0)); // <-
        signal(B, 0);
    } else if (ME == B) {
        if (!faulty)
            noc_semaphore_wait(sem(0), 1);
        for (uint32_t i = 0; i < 8U + faulty; i++) {
            noc_async_read(on(A, slot(0) + 16 * i), slot(1), 4); // <-
            noc_async_read_barrier();
        }
    }
}

RULE(tail_of_a_packet_proves_nothing, "race") {
    if (ME == A) {
        noc_semaphore_wait(sem(0), 1);
        fill(slot(0));
        noc_async_write(slot(0), on(B, slot(0)), faulty ? 32 : 16); // <-
    } else if (ME == B) {
        words(slot(0))[3] = 0;
        signal(A, 0);
        while (words(slot(0))[3] == 0)
            invalidate_l1_cache();
        use(words(slot(0))[faulty ? 4 : 0]); // <-
    }
}

SHORTHAND void send_two_messages(bool faulty, auto first) {
    for (uint32_t i = 0; i < 2; i++) {
        volatile uint32_t *mailbox = first() + (faulty ? 0 : 4 * i);
        if (ME == A) {
            *mailbox = 5 + i; // <-
            noc_semaphore_set(sem(i), 1);
        } else if (ME == A2) {
            noc_semaphore_wait(sem(i), 1);
            uint32_t page = *mailbox; // <-
            if (page < 8)
                noc_async_read(page_of(SRC, page), slot(2 + i), PAGE);
        }
    }
}

RULE(one_mailbox_for_two_messages_in_a_buffer, "race") {
    send_two_messages(faulty, []() INLINED { return words(slot(0)); });
}

RULE(one_mailbox_for_two_messages_in_a_semaphore, "race") {
    send_two_messages(faulty, []() INLINED { return sem(2); });
}

RULE(local_counter_up_and_down, "race") {
    experimental::Semaphore<> counter(0);
    if (ME == A) {
        fill(slot(0)); // <-
        counter.up(1);
    } else if (ME == A2) {
        if (!faulty)
            counter.down(1);
        use(words(slot(0))[0]); // <-
    }
}

RULE(atomics_meet_only_each_other, "race") {
    uint32_t *counter = const_cast<uint32_t *>(sem(0));
    if (ME == A2 || (ME == A && !faulty))
        __atomic_fetch_add(counter, 1, __ATOMIC_SEQ_CST); // <-
    else if (ME == A)
        *counter += 1; // <-
}

RULE(one_flush_ahead_of_three_reads, "race") {
    if (ME != A)
        return;
    for (uint32_t i = 0; i < 3; i++)
        fill(slot(i));
    noc_async_write(slot(0), page_of(DST, 0), PAGE); // <-
    noc_async_write(slot(1), page_of(DST, 1), PAGE); // <-
    noc_async_write(slot(2), page_of(DST, 2), PAGE); // <-
    if (!faulty)
        noc_async_writes_flushed();
    noc_async_read(page_of(SRC, 0), slot(0), PAGE); // <-
    noc_async_read(page_of(SRC, 1), slot(1), PAGE); // <-
    noc_async_read(page_of(SRC, 2), slot(2), PAGE); // <-
}

RULE(two_missing_barriers, "race") {
    if (ME != A)
        return;
    noc_async_read(page_of(SRC, 0), slot(0), PAGE);
    if (!faulty)
        noc_async_read_barrier();
    use(words(slot(0))[0]); // <-
    noc_async_read(page_of(SRC, 1), slot(1), PAGE);
    if (!faulty)
        noc_async_read_barrier();
    use(words(slot(1))[0]); // <-
}

RULE(barrier_for_another_id, "race") {
    if (ME != A)
        return;
    noc_async_read_set_trid(2);
    noc_async_read(page_of(SRC, 0), slot(0), PAGE); // <-
    noc_async_read_barrier_with_trid(2 + faulty);
    use(words(slot(0))[0]); // <-
}

RULE(shares_that_overlap, "race") {
    if (ME > C)
        return;
    fill(slot(0));
    noc_async_write(slot(0), page_of(DST, ME >> faulty), PAGE); // <-
}

RULE(page_used_after_its_pop, "race") {
    for (uint32_t i = 0; i < 3; i++) {
        if (ME == A) {
            cb_reserve_back(QUEUE, 1);
            fill(get_write_ptr(QUEUE)); // <-
            cb_push_back(QUEUE, 1);
        } else if (ME == A2) {
            cb_wait_front(QUEUE, 1);
            volatile uint32_t *page = words(get_read_ptr(QUEUE));
            use(page[0]);
            cb_pop_front(QUEUE, 1);
            if (faulty)
                use(page[1]); // <-
        }
    }
}

// Block moves, which GCC would like to expand in place.

RULE(memcpy_is_seen, "race") {
    if (ME != A)
        return;
    noc_async_read(page_of(SRC, 0), slot(0), PAGE); // <-
    if (!faulty)
        noc_async_read_barrier();
    memcpy(bytes(slot(1)), bytes(slot(0)), 12); // <-
}

RULE(std_copy_is_seen, "race") {
    if (ME != A)
        return;
    noc_async_read(page_of(SRC, 0), slot(0), PAGE); // <-
    if (!faulty)
        noc_async_read_barrier();
    std::copy_n((uint32_t *)slot(0), 3, (uint32_t *)slot(1)); // <-
}

void (*const SCENARIOS[])(bool) = {
    load_needs_read_barrier,
    tested_load_is_no_poll,
    loop_bound_is_no_poll,
    two_reads_into_the_same_bytes,
    neighbouring_bytes_do_not_race,
    flush_releases_the_source,
    flush_does_not_deliver,
    barrier_covers_one_noc,
    barrier_covers_one_transaction_id,
    completion_poll_is_a_barrier,
    posted_writes_have_their_own_flush,
    source_and_destination_overlap,
    writes_on_one_path_keep_their_order,
    read_follows_write_but_not_the_reverse,
    increment_follows_unicast_data_only,
    flag_retires_only_what_came_before,
    answer_frees_the_multicast_source,
    loopback_needs_a_flush,
    flush_does_not_deliver_a_write_to_oneself,
    signal_from_the_risc_that_did_not_write,
    push_before_barrier,
    store_after_push,
    wait_follows_only_the_push_it_needs,
    reserve_follows_only_the_pop_it_needs,
    page_pushed_while_it_is_being_sent,
    two_consumers,
    reset_against_increment,
    exact_wait_on_a_rising_counter,
    counter_orders_only_as_far_as_it_is_awaited,
    counter_gathers_several_senders,
    counter_does_not_tell_who_came_first,
    page_pushed_after_a_shared_counter,
    credits_of_two_receivers_in_one_counter,
    barrier_of_all_with_all,
    flag_in_a_buffer_raised_twice,
    flag_in_a_tensor_is_up_already,
    flag_that_was_not_cleared,
    source_word_changed_before_flush,
    hand_written_poll_of_a_semaphore,
    semaphore_tested_between_other_work,
    hand_written_flag_in_a_buffer,
    spin_bare,
    spin_invalidating,
    spin_tested_last,
    spin_recomputed,
    spin_bounded,
    spin_counted,
    spin_paused,
    spin_two_words,
    spin_one_byte,
    spin_with_a_waypoint,
    spin_with_a_store,
    spin_plain_pointer,
    spin_through_a_call,
    spin_through_two_calls,
    spin_before_much_branching,
    spin_atomic,
    load_through_a_call_is_no_poll,
    bound_that_a_peer_stores_is_no_poll,
    flag_polled_by_noc_reads,
    flag_in_dram,
    loop_of_small_reads_is_no_poll,
    tail_of_a_packet_proves_nothing,
    one_mailbox_for_two_messages_in_a_buffer,
    one_mailbox_for_two_messages_in_a_semaphore,
    local_counter_up_and_down,
    atomics_meet_only_each_other,
    one_flush_ahead_of_three_reads,
    two_missing_barriers,
    barrier_for_another_id,
    shares_that_overlap,
    page_used_after_its_pop,
    memcpy_is_seen,
    std_copy_is_seen,
};

void kernel_main() {
    SCENARIOS[arg(SCENARIO)](arg(FAULTY));
    noc_async_full_barrier();
}
