// A buffer of five pages is filled two at a time, so the third block crosses its end.
#include "common.h"

void kernel_main() {
    for (uint32_t block = 0; block < 3; ++block) {
        cb_reserve_back(0, 2); // <-
        cb_push_back(0, 2);    // <-
    }
}
