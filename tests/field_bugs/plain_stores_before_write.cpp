// Stores through a plain pointer feed a write, and the card's compiler may move them past it.
#include "common.h"

void kernel_main() {
    const uint32_t header = get_write_ptr(0);
    if (corrected()) {
        fill_page(header, 0, 4);
    } else {
        uint32_t *fields = reinterpret_cast<uint32_t *>(header);
        for (uint32_t i = 0; i < 4; ++i)
            fields[i] = 1 + i;
    }
    store(header, dst(0), 16);
}
