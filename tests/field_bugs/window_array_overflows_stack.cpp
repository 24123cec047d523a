// A local array as large as the window takes all of Wormhole's local RAM.
#include "common.h"

constexpr uint32_t WINDOW = 1024;

void list_offsets(volatile uint32_t *offsets) {
    for (uint32_t i = 0; i < WINDOW; ++i)
        offsets[i] = i * PAGE_BYTES;
}

[[gnu::noinline]] void list_offsets_on_stack() {
    volatile uint32_t offsets[WINDOW];
    list_offsets(offsets);
}

void kernel_main() {
    if (corrected())
        list_offsets(at(get_write_ptr(0)));
    else
        list_offsets_on_stack(); // <-
}
