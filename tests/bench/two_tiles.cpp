// Pushes a tile of zeros to each of the first two buffers.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    for (uint32_t cb = 0; cb < 2; ++cb) {
        cb_reserve_back(cb, 1);
        auto *words = reinterpret_cast<volatile uint32_t *>(get_write_ptr(cb));
        for (uint32_t i = 0; i < get_tile_size(cb) / sizeof *words; ++i)
            words[i] = 0;
        cb_push_back(cb, 1);
    }
}
