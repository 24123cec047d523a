// Copies four tiles from CB 0 to CB 16, and packs them two at a time.
#include "api/compute/experimental/pack_block.h"
#include "api/compute/eltwise_unary/eltwise_unary.h"
#include "api/compute/tile_move_copy.h"

void kernel_main() {
    init_sfpu(0, 16);
    pack_block_contiguous_init(16);
    cb_wait_front(0, 4);
    cb_reserve_back(16, 4);
    acquire_dst();
    for (uint32_t tile = 0; tile < 4; ++tile)
        copy_tile(0, tile, tile ^ 2);
    pack_block_contiguous(2, 16, 2);
    pack_block_contiguous(0, 16, 2);
    release_dst();
    cb_push_back(16, 4);
    cb_pop_front(0, 4);
}
