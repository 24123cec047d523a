// Copies a tile. The unpack thread pops it only once the pack thread has posted a semaphore.
// lint: -include tests/lint/bindings.h
#include "api/compute/tile_move_copy.h"
#include "api/semaphore.h"

static void copy(uint32_t from, uint32_t to) {
    tile_regs_acquire();
    copy_tile(from, 0, 0);
    tile_regs_commit();
    tile_regs_wait();
    pack_tile(0, to);
    tile_regs_release();
}

void kernel_main() {
    DataflowBuffer in(dfb::in), out(dfb::out);
    Semaphore packed(sem::packed);
    compute_kernel_hw_startup(dfb::in, dfb::out);
    copy_tile_init(dfb::in);
    in.wait_front(1);
    out.reserve_back(1);
    PACK(packed.set(0));
    PACK(packed.wait_not_full());
    copy(dfb::in, dfb::out);
#ifndef NO_POST
    PACK(packed.up(1));
#endif
    UNPACK(packed.wait_min(1));
    UNPACK(packed.down(1));
    in.pop_front(1);
    out.push_back(1);
}
