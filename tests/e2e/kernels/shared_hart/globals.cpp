// Counts the pages of CB 0 in a global, which the linker addresses from gp. That register differs
// between RISCs whose local RAMs differ in size.
#include "api/debug/assert.h"
#ifndef COMPILE_FOR_TRISC
#include "api/dataflow/dataflow_api.h"
#endif

volatile uint32_t pages;

void kernel_main() {
    for (uint32_t page = 0; page < 4; ++page) {
#ifdef COMPILE_FOR_TRISC
        cb_wait_front(0, 1);
        cb_pop_front(0, 1);
#else
        cb_reserve_back(0, 1);
        cb_push_back(0, 1);
#endif
        pages = pages + 1;
    }
    ASSERT(pages == 4);
}
