// The idle core is given three arguments, and fetches a fourth.
#include "common.h"

void kernel_main() {
    const uint32_t rows = get_arg_val<uint32_t>(0);
    if (corrected() && rows == 0)
        return;
    const uint32_t first = get_arg_val<uint32_t>(3); // <-
    for (uint32_t row = first; row < first + rows; ++row) {
        load(src(row), get_write_ptr(0));
        store(get_write_ptr(0), dst(row));
    }
}
