// The second half of a row goes from 32 bytes into DRAM to the start of a face. Wormhole allows
// that, and Blackhole does not.
#include "common.h"

void kernel_main() {
    const uint32_t first_face = get_write_ptr(0), second_face = first_face + 512;
    if (corrected()) {
        load(src(0), first_face, 64);
        load(get_noc_addr(first_face + 32), second_face, 32);
    } else {
        load(src(0), first_face, 32);
        load(src(0, 32), second_face, 32); // <-
    }
    store(first_face, dst(0), 32);
    store(second_face, dst(0) + 32, 32);
}
