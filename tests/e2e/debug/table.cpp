// Only with full optimization does the table vanish, and the kernel fit a Wormhole's TRISC.
#include "api/debug/dprint.h"

constexpr uint32_t TABLE[600] = {5, 7};

uint32_t look_up(uint32_t index) {
    return TABLE[index];
}

void kernel_main() {
    DPRINT_MATH("{} {}\n", look_up(0), look_up(1));
}
