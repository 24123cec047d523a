// Prints every type and specifier of the format style.
#include "api/debug/ring_buffer.h"
void kernel_main() {
    DPRINT("nothing to fill in: 100% {{}}\n");
    DEVICE_PRINT("{} {} {} {} {}\n", -1, true, 'c', "text", CTSTR("constant"));
    DPRINT("{1:#06x} {0:>4} {1:b}\n", 7u, 10);
    DPRINT("{} {:.2f} {} {}\n", 0.1f, 2.0, bf16_t(0xC040), reinterpret_cast<void *>(64));
    DPRINT("{} {}\n", bf8_t(127, 0x60), bf4_t(128, 0xE));
    WATCHER_RING_BUFFER_PUSH(0xBEEF);
}
