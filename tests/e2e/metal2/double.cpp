// Adds each tile to itself.
// lint: -include tests/lint/bindings.h
#include "api/compute/eltwise_binary.h"

TT_KERNEL void double_tiles(uint32_t count) {
    DataflowBuffer in(dfb::in), out(dfb::out);
    binary_op_init_common(dfb::in, dfb::in, dfb::out);
    add_tiles_init(dfb::in, dfb::in);
    for (uint32_t tile = 0; tile < count; tile++) {
        in.wait_front(1);
        out.reserve_back(1);
        tile_regs_acquire();
        add_tiles(dfb::in, dfb::in, 0, 0, 0);
        tile_regs_commit();
        tile_regs_wait();
        pack_tile(0, dfb::out);
        tile_regs_release();
        out.push_back(1);
        in.pop_front(1);
    }
}
