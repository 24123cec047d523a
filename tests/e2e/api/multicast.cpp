// Every multicast of the free functions.
#include "group.h"

constexpr bool LINKED = true;

void data() {
    check_multicast(OTHERS, [](uint32_t from, uint64_t to) {
        noc_async_write_multicast(from, to, 16, OTHERS, LINKED, NOC);
        noc_async_write_multicast_one_packet(from + 16, to + 16, 16, OTHERS, LINKED, NOC);
        noc_async_write_multicast<MOVED>(from + 32, to + 32, MOVED - 32, OTHERS, !LINKED, NOC);
        noc_async_write_barrier(NOC);
    });
    // The sender is skipped even if it lies in the rectangle.
    check_multicast(OTHERS, [](uint32_t from, uint64_t to) {
        const auto [x_start, y_start, x_end, y_end] = rectangle(ALL);
        noc_async_write_multicast(from, get_noc_multicast_addr(x_start, y_start, x_end, y_end, to),
                                  MOVED, OTHERS, !LINKED, NOC, NOC_DISPATCH_MULTICAST_WRITE_VC);
        noc_async_write_barrier(NOC);
    });
    check_multicast(ALL, [](uint32_t from, uint64_t to) {
        noc_async_write_multicast_loopback_src(from, to, MOVED, ALL, !LINKED, NOC);
        noc_async_write_barrier(NOC);
    });
    check_multicast(OTHERS, [](uint32_t from, uint64_t to) {
        ncrisc_noc_fast_write_any_len<noc_mode>(NOC, write_cmd_buf, from, to, MOVED,
                                                NOC_MULTICAST_WRITE_VC, true, !LINKED, OTHERS,
                                                true);
        noc_async_write_barrier(NOC);
    });
}

void multicast_inline(uint64_t to, uint32_t value) {
#ifdef ARCH_BLACKHOLE // where it counts on one acknowledgement
    for (uint32_t member = 1; member < ALL; member++) {
        const uint32_t x = x_of(member), y = group_y();
        noc_inline_mcast_dw_write(get_noc_multicast_addr(x, y, x, y, to, NOC), value, 0xF, NOC);
    }
#else
    noc_inline_mcast_dw_write(to, value, 0xF, NOC, NOC_MULTICAST_WRITE_VC, 0, OTHERS);
#endif
}

void single_words() {
    check_multicast(OTHERS, [](uint32_t from, uint64_t to) {
        each_word([&](uint32_t at) {
            noc_semaphore_set_multicast(from + at, to + at, OTHERS, !LINKED, NOC);
        });
        noc_async_write_barrier(NOC);
    });
    check_multicast(ALL, [](uint32_t from, uint64_t to) {
        each_word([&](uint32_t at) {
            noc_semaphore_set_multicast_loopback_src(from + at, to + at, ALL, !LINKED, NOC);
        });
        noc_async_write_barrier(NOC);
    });
    check_multicast(OTHERS, [](uint32_t from, uint64_t to) {
        each_word([&](uint32_t at) {
            noc_semaphore_inc_multicast(to + at, *words(from + at) - FILLER, OTHERS, NOC);
        });
        noc_async_atomic_barrier(NOC);
    });
    check_multicast(OTHERS, [](uint32_t from, uint64_t to) {
        each_word([&](uint32_t at) { multicast_inline(to + at, *words(from + at)); });
        noc_async_write_barrier(NOC);
    });
}

void kernel_main() {
    data();
    single_words();
}
