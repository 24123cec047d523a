// Five rows are split over four cores at two each, with no clamp for the short and the idle core.
#include "common.h"

void kernel_main() {
    constexpr uint32_t ROWS = 5, ROWS_PER_CORE = 2;
    const uint32_t first = get_absolute_logical_x() * ROWS_PER_CORE;
    for (uint32_t row = first; row < first + ROWS_PER_CORE; ++row) {
        if (corrected() && row >= ROWS)
            break;
        load(src(row), get_write_ptr(0)); // <-
        store(get_write_ptr(0), dst(row));
    }
}
