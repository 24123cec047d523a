// The unpack thread spins, and then mails an address to the others. Without COMMIT, pack is stuck.
#include "api/compute/common.h"

void kernel_main() {
    compute_kernel_hw_startup(0, 16);
#ifdef TRISC_UNPACK
    uint32_t left = 1000;
    asm volatile("1: addi %0, %0, -1; bnez %0, 1b" : "+r"(left));
#endif
    get_tile_address(0, 0);
    tile_regs_acquire();
#ifdef COMMIT
    tile_regs_commit();
#endif
    tile_regs_wait();
    tile_regs_release();
}
