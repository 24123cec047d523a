// A reader hands pages to a writer, and between them computes for so long that it is preempted.
// Both print a hash of the wall clock's readings, which one instruction more or less would change.
#include "api/debug/dprint.h"
void kernel_main() {
    const uint32_t rounds = get_arg_val<uint32_t>(0), work = get_arg_val<uint32_t>(1);
    uint32_t hash = 0;
    for (uint32_t round = 0; round < rounds; ++round) {
#ifdef COMPILE_FOR_NCRISC
        cb_reserve_back(0, 1);
        *(volatile uint32_t *)get_write_ptr(0) = hash;
        for (uint32_t i = 0; i < (round % 16 == 0 ? work : round % 7); ++i)
            asm volatile(".rept 40; nop; .endr");
        cb_push_back(0, 1);
#else
        cb_wait_front(0, 1);
        hash += *(volatile uint32_t *)get_read_ptr(0);
        cb_pop_front(0, 1);
#endif
        hash = hash * 31 + get_timestamp_32b();
    }
    DPRINT << hash << ENDL();
}
