// Only the first core holds the shard with the count, and both read it.
#include "common.h"

void kernel_main() {
    if (corrected() && !on_core(0))
        return;
    const uint32_t count = *at(get_common_arg_val<uint32_t>(3)); // <-
    for (uint32_t page = 0; page < count && page < PAGES; ++page) {
        load(src(page), get_write_ptr(0));
        if (on_core(0))
            store(get_write_ptr(0), dst(page));
    }
}
