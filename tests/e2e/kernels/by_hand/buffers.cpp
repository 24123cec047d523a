// NCRISC sends BRISC three pages of CB 0. Then both move the buffer into CB 1's memory, with pages
// of another size, and NCRISC sends as many as that holds. BRISC prints the sum of all.
// The argument names a slip.
#include "api/dataflow/dataflow_api.h"

enum Slip { NONE, NO_DRAIN, ONE_COUNTER, TOO_MANY, PUSH_BEFORE_STORE };
constexpr uint32_t NEW_PAGES = 8, NEW_PAGE_BYTES = 32;

FORCE_INLINE void move_buffer() {
    auto &view = get_local_cb_interface(0);
    view.fifo_rd_ptr = view.fifo_wr_ptr = get_write_ptr(1);
    view.fifo_num_pages = NEW_PAGES;
    view.fifo_page_size = NEW_PAGE_BYTES;
    view.fifo_size = NEW_PAGES * NEW_PAGE_BYTES;
    view.fifo_limit = view.fifo_rd_ptr + view.fifo_size;
    view.tiles_acked_received_init = 0;
}

FORCE_INLINE volatile uint32_t &word(uint32_t address) {
    return *reinterpret_cast<volatile uint32_t *>(address);
}

void kernel_main() {
    const uint32_t slip = get_common_arg_val<uint32_t>(0);
    auto *was_reset = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
#ifdef COMPILE_FOR_NCRISC
    for (uint32_t page = 0; page < 3; page++) {
        cb_reserve_back(0, 1);
        if (slip == PUSH_BEFORE_STORE)
            *get_cb_tiles_received_ptr(0) += 1;
        word(get_write_ptr(0)) = 100; // the first pages' store
        if (slip != PUSH_BEFORE_STORE)
            *get_cb_tiles_received_ptr(0) += 1;
        get_local_cb_interface(0).fifo_wr_ptr += get_local_cb_interface(0).fifo_page_size;
    }
    while (slip != NO_DRAIN && *get_cb_tiles_acked_ptr(0) != *get_cb_tiles_received_ptr(0)) {
    }
    if (slip == NO_DRAIN)
        invalidate_l1_cache();
    *get_cb_tiles_received_ptr(0) = 0; // the reset of pushes
    if (slip != ONE_COUNTER)
        *get_cb_tiles_acked_ptr(0) = 0; // the reset of pops
    move_buffer();
    noc_semaphore_set(was_reset, 1);
    for (uint32_t round = 0; round < 3; round++) {
        cb_reserve_back(0, NEW_PAGES + (slip == TOO_MANY)); // the first call after it
        for (uint32_t page = 0; page < NEW_PAGES; page++)
            word(get_write_ptr(0) + page * NEW_PAGE_BYTES) = 1;
        cb_push_back(0, NEW_PAGES);
    }
#else
    uint32_t sum = 0;
    for (uint32_t page = 0; page < 3 + 3 * NEW_PAGES; page++) {
        if (page == 3) {
            noc_semaphore_wait(was_reset, 1);
            move_buffer();
        }
        cb_wait_front(0, 1);
        sum += word(get_read_ptr(0));
        cb_pop_front(0, 1);
    }
    DPRINT("{}\n", sum);
#endif
}
