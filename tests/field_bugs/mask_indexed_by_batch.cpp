// A mask of one batch is indexed with the batch of another tensor.
#include "common.h"

void kernel_main() {
    for (uint32_t batch = 0; batch < 2; ++batch) {
        for (uint32_t page = 0; page < PAGES; ++page)
            load(src((corrected() ? 0 : batch) * PAGES + page), get_write_ptr(0)); // <-
    }
}
