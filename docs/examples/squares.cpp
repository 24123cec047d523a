// Squares each tile, and writes the result as bfloat16 and as float32. Each macro plants a bug.
#include "api/compute/eltwise_binary.h"

void kernel_main() {
    constexpr uint32_t in = 0, narrow = 16, wide = 17;
    compute_kernel_hw_startup(in, narrow);
#ifdef WRONG_INIT
    add_tiles_init(in, in);
#else
    mul_tiles_init(in, in);
#endif
    for (uint32_t left = get_arg_val<uint32_t>(0); left > 0; left--) {
        cb_wait_front(in, 1);
        tile_regs_acquire();
        mul_tiles(in, in, 0, 0, 0);
        tile_regs_commit();
        cb_pop_front(in, 1);

#ifndef NO_WAIT
        tile_regs_wait();
#endif
        for (const uint32_t out : {narrow, wide}) {
#ifndef OLD_FORMAT
            pack_reconfig_data_format(out);
#endif
            cb_reserve_back(out, 1);
            pack_tile(0, out);
            cb_push_back(out, 1);
        }
        tile_regs_release();
    }
}
