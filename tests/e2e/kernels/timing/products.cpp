// Multiplies one pair of tiles again and again, and may then take exponentials.
#include "api/compute/eltwise_unary/exp.h"
#include "api/compute/matmul.h"

void kernel_main() {
    mm_init(0, 0, 16);
    exp_tile_init();
    cb_wait_front(0, 1);
    tile_regs_acquire();
    for (uint32_t left = get_arg_val<uint32_t>(0); left > 0; --left)
        matmul_tiles(0, 0, 0, 0, 0); // <-
    for (uint32_t left = get_arg_val<uint32_t>(1); left > 0; --left)
        exp_tile(0);
    tile_regs_commit();
    cb_pop_front(0, 1);
    cb_reserve_back(16, 1);
    tile_regs_wait();
    pack_tile(0, 16);
    tile_regs_release();
    cb_push_back(16, 1);
}
