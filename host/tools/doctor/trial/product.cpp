// Multiplies two tiles, which takes all three threads and the model in QEMU's plugin.
#include "api/compute/matmul.h"

void kernel_main() {
    constexpr uint32_t left = 0, right = 1, out = 16;
    mm_init(left, right, out);
    cb_wait_front(left, 1);
    cb_wait_front(right, 1);
    tile_regs_acquire();
    matmul_tiles(left, right, 0, 0, 0);
    tile_regs_commit();
    cb_pop_front(left, 1);
    cb_pop_front(right, 1);

    cb_reserve_back(out, 1);
    tile_regs_wait();
    pack_tile(0, out);
    tile_regs_release();
    cb_push_back(out, 1);
}
