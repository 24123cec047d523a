// Checks that take three cores in a line: the first sends, and all three deliver their inboxes.
// Runtime arguments: the core's index, its first row in the result, then each core's x and their y.
#pragma once

#include "checks.h"

enum : uint32_t { READY, SENT, SIGNAL, RELAYED }; // semaphores
enum Reach : uint32_t { OTHERS = 2, ALL = 3 };    // as counts of destinations

struct Rectangle {
    uint32_t x_start, y_start, x_end, y_end;
};

inline bool is_sender() {
    return get_arg_val<uint32_t>(0) == 0;
}

inline uint32_t x_of(uint32_t member) {
    return get_arg_val<uint32_t>(2 + member);
}

inline uint32_t group_y() {
    return get_arg_val<uint32_t>(2 + ALL);
}

inline Rectangle rectangle(Reach reach) {
    const uint32_t low = x_of(ALL - reach), high = x_of(ALL - 1);
    return {NOC == 0 ? low : high, group_y(), NOC == 0 ? high : low, group_y()};
}

inline void signal(uint32_t member, uint32_t semaphore) {
    noc_semaphore_inc(get_noc_addr(x_of(member), group_y(), get_semaphore(semaphore)), 1, NOC);
    noc_async_atomic_barrier(NOC);
}

// `send(from, to)` multicasts the row, and waits until it has arrived.
void check_multicast(Reach reach, auto send) {
    first_result_row = get_arg_val<uint32_t>(1);
    const uint32_t inbox = empty_inbox();
    if (is_sender()) {
        noc_semaphore_wait(words(get_semaphore(READY)), OTHERS);
        noc_semaphore_set(words(get_semaphore(READY)), 0);
        const auto [x_start, y_start, x_end, y_end] = rectangle(reach);
        const uint32_t outbox = fetch_row();
        send(outbox, get_noc_multicast_addr(x_start, y_start, x_end, y_end, inbox, NOC));
        if (reach == OTHERS) {
            ASSERT(*words(inbox) == FILLER);
            copy(outbox, inbox, MOVED);
        }
        for (uint32_t member = 1; member < ALL; member++)
            signal(member, SENT);
    } else {
        signal(0, READY);
        noc_semaphore_wait_min(words(get_semaphore(SENT)), row + 1);
    }
    deliver_inbox();
}
