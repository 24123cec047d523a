// Pushes pages of CB 0 to a stand-in, after or before a store to its counters. The argument says
// which.
#include "api/dataflow/dataflow_api.h"

enum { STARTS_NEAR_THE_WRAP, RESETS_ONE_COUNTER };

FORCE_INLINE void push_pages(uint32_t count) {
    for (uint32_t page = 0; page < count; page++) {
        cb_reserve_back(0, 1);
        for (uint32_t word = 0; word < 4; word++)
            reinterpret_cast<volatile uint32_t *>(get_write_ptr(0))[word] = page;
        cb_push_back(0, 1);
    }
}

void kernel_main() {
    if (get_common_arg_val<uint32_t>(0) == STARTS_NEAR_THE_WRAP) {
        for (uint32_t start : {0xFFFE, 0x1FFFE}) {
            *get_cb_tiles_received_ptr(0) = start;
            *get_cb_tiles_acked_ptr(0) = start;
            push_pages(5);
            DPRINT("{}\n", *get_cb_tiles_received_ptr(0));
            cb_reserve_back(0, 4);
        }
    } else {
        push_pages(3);
        cb_reserve_back(0, 4);
        *get_cb_tiles_received_ptr(0) = 0;
        invalidate_l1_cache();
    }
}
