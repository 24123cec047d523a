// Puts the first tile of each of three buffers into DST, and converts a copy of the first.
#include "api/compute/eltwise_unary/eltwise_unary.h"
#include "api/compute/eltwise_unary/typecast.h"
#include "api/compute/tile_move_copy.h"
#include "api/debug/dprint_tensix.h"

void kernel_main() {
    init_sfpu(0, 16);
    tile_regs_acquire();
    for (uint32_t tile = 0; tile < 4; tile++) {
        const uint32_t cb = tile % 3;
        cb_wait_front(cb, 1);
        reconfig_data_format_srca(cb);
        copy_tile_init(cb);
        copy_tile(cb, 0, tile);
    }
    typecast_tile_init<uint32_t(DataFormat::Float32), uint32_t(DataFormat::Int32)>();
    typecast_tile<uint32_t(DataFormat::Float32), uint32_t(DataFormat::Int32)>(3);
    for (int tile = 0; tile < 4; tile++)
        dprint_tensix_dest_reg(tile);
    tile_regs_commit(); // commit
    tile_regs_wait();
    tile_regs_release();
    for (uint32_t cb = 0; cb < 3; cb++)
        cb_pop_front(cb, 1);
}
