// Adds two streams of tiles, and prints each on its way. BUG plants one.
#include "api/compute/eltwise_binary.h"
#include "api/debug/dprint_pages.h"
#include "api/debug/dprint_tensix.h"

void kernel_main() {
    constexpr SliceRange corner{1, 2, 1, 15, 18, 1};
    binary_op_init_common(0, 1, 16);
    add_tiles_init(0, 1);
    for (uint32_t turn = 0; turn < get_arg_val<uint32_t>(0); turn++) {
        cb_wait_front(0, 1);
        cb_wait_front(1, 1);
        DPRINT_UNPACK("left {}", TSLICE(0, 0, corner));
        tile_regs_acquire();
        MATH(dprint_tensix_dest_reg_row_float32(get_logical_row_id(1, 3, 0)));
#if BUG == 1
        MATH(add_tiles(0, 1, 0, 0, 1)); // <-
#else
        add_tiles(0, 1, 0, 0, 1);
#endif
        dprint_tensix_dest_reg<true>(1);
        DPRINT_MATH("after {}\n", turn);
        tile_regs_commit();
        cb_pop_front(0, 1);
        cb_pop_front(1, 1);
        cb_reserve_back(16, 1);
        tile_regs_wait();
        pack_tile(1, 16);
        DPRINT_PACK(DPRINT << "sum " << TSLICE(16, 0, corner, true, true) << ENDL());
        PACK(tt::data_movement::common::print_bf16_pages(CB_WR_PTR(16), 2, 1));
#if BUG == 2
        PACK(*reinterpret_cast<volatile uint32_t *>(CB_WR_PTR(16)) = 0);
#endif
        tile_regs_release();
        cb_push_back(16, 1);
    }
}
