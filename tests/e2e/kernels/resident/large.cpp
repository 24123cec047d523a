// Prints NUMBER, from an image with 3 MiB of code that never runs.
// lint: -DNUMBER=1
#include "api/debug/dprint.h"
void kernel_main() {
    DPRINT << NUMBER << ENDL();
    asm volatile(".pushsection .text.padding, \"axR\"; .fill 0xC0000, 4, 0x13; .popsection");
}
