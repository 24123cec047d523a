// The kernel keeps its padding in a buffer that the host forgot to create.
#include "common.h"

void kernel_main() {
    const uint32_t padding = get_write_ptr(1); // <-
    fill_page(padding, 0);
    store(padding, dst(0));
}
