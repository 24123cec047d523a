// Fills the words that its arguments name, between two calls of the engine.
#include "api/debug/dprint.h"

void kernel_main() {
    auto *words = reinterpret_cast<volatile uint32_t *>(get_common_arg_val<uint32_t>(0));
    const uint32_t count = get_common_arg_val<uint32_t>(1);
    DPRINT << "filling" << ENDL();
    for (uint32_t i = 0; i < count; i++)
        words[i] = 0xdeadbeef; // <-
    noc_async_read(get_noc_addr(MEM_ZEROS_BASE), get_write_ptr(0), 16);
    noc_async_read_barrier();
}
