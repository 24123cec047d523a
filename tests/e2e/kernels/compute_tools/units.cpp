// Gives each unit a different number of tiles in every round. The maths thread also spins.
#include "api/compute/bcast.h"
#include "api/compute/eltwise_unary/exp.h"
#include "api/compute/matmul.h"
#include "api/compute/reduce.h"
#include "api/compute/tile_move_copy.h"

void kernel_main() {
    constexpr uint32_t cb_in = 0, cb_out = 16;
    const uint32_t rounds = get_arg_val<uint32_t>(0);
    const uint32_t turns = get_arg_val<uint32_t>(1);

    mm_init(cb_in, cb_in, cb_out);
    for (uint32_t round = 0; round < rounds; ++round) {
        cb_wait_front(cb_in, 1);
        tile_regs_acquire();
#ifdef TRISC_MATH
        uint32_t left = turns + 1;
        asm volatile("1: addi %0, %0, -1; bnez %0, 1b" : "+r"(left));
#endif
        matmul_init(cb_in, cb_in);
        for (uint32_t i = 0; i < 5; ++i)
            matmul_tiles(cb_in, cb_in, 0, 0, 0);
        add_bcast_cols_init_short(cb_in, cb_in);
        for (uint32_t i = 0; i < 3; ++i)
            add_tiles_bcast_cols(cb_in, cb_in, 0, 0, 1);
        copy_tile_init(cb_in);
        for (uint32_t i = 0; i < 2; ++i)
            copy_tile(cb_in, 0, 2 + i);
        exp_tile_init();
        for (uint32_t i = 0; i < 4; ++i)
            exp_tile(i);
        reduce_init<PoolType::SUM, ReduceDim::REDUCE_COL>(cb_in, cb_in, cb_out);
        reduce_tile<PoolType::SUM, ReduceDim::REDUCE_COL>(cb_in, cb_in, 0, 0, 4);
        tile_regs_commit();
        cb_pop_front(cb_in, 1);

        cb_reserve_back(cb_out, 1);
        tile_regs_wait();
        pack_tile(4, cb_out);
        tile_regs_release();
        reduce_uninit();
        cb_push_back(cb_out, 1);
    }
}
