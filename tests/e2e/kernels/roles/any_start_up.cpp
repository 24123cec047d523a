// Starts up with a buffer that its core lacks, and packs a tile into CB 16.
// lint: -DRECONFIGURES=1
#include "api/compute/eltwise_unary/fill.h"

void kernel_main() {
    compute_kernel_hw_startup(0, 0, 0);
    if (RECONFIGURES)
        pack_reconfig_data_format(16);
    fill_tile_init();
    cb_reserve_back(16, 1);
    acquire_dst();
    fill_tile(0, 1.0F);
    pack_tile(0, 16);
    release_dst();
    cb_push_back(16, 1);
}
