// The NCRISC lowers a flag in CB 0, stores a word and raises the flag. The BRISC polls for that.
#include "api/dataflow/dataflow_api.h"

#ifndef WAITS
#define WAITS true
#endif

void kernel_main() {
    auto *words = reinterpret_cast<volatile uint32_t *>(get_write_ptr(0));
    auto *lowered = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
#ifdef COMPILE_FOR_NCRISC
    words[0] = 0;
    noc_semaphore_set(lowered, 1);
    words[4] = 7;
    words[0] = 1;
#else
    noc_semaphore_wait(lowered, 1);
    uint32_t flag = !WAITS;
    while (flag == 0) {
        invalidate_l1_cache();
        flag = words[0];
    }
    words[8] = words[4];
#endif
}
