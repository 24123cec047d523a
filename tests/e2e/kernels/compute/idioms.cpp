// What production kernels do, which a simpler rule would flag. The buffers are those of bugs.cpp.
// lint: -DSCENARIO=waits_that_add_up
#include "api/compute/eltwise_unary/exp.h"
#include "sections.h"

constexpr uint32_t NARROW = 2, FLAT = 5;

void wait_ahead_of_the_maths() {
    init_sfpu(A, OUT);
    tile_regs_acquire();
    tile_regs_wait();
    const Front a(A);
    cb_reserve_back(OUT, 1);
    copy_tile(A, 0, 0);
    pack_tile(0, OUT);
    cb_push_back(OUT, 1);
    tile_regs_commit();
    tile_regs_release();
}

void accumulate_into_a_popped_page() {
    init_sfpu(A, OWN);
    for (int block = 0; block < 3; block++) {
        pack_reconfig_l1_acc(block > 0);
        move(A, OWN);
        if (block < 2)
            const Front partial(OWN);
    }
    pack_reconfig_l1_acc(0);
    move(OWN, OUT);
}

void accumulate_under_one_reservation() {
    init_sfpu(A, OUT);
    cb_reserve_back(OUT, 1);
    for (int block = 0; block < 3; block++) {
        const Front a(A);
        pack_reconfig_l1_acc(block > 0);
        acquire_dst();
        copy_tile(A, 0, 0);
        pack_tile<true>(0, OUT, 0);
        release_dst();
    }
    cb_push_back(OUT, 1);
}

void pack_into_a_pushed_page() {
    init_sfpu(A, OUT);
    move(A, OWN);
    const Front own(OWN), a(A);
    acquire_dst();
    copy_tile(A, 0, 0);
    pack_tile<true>(0, OWN, 0);
    release_dst();
}

void update_in_place_with_no_reserve() {
    init_sfpu(A, OUT);
    move(A, OWN);
    cb_wait_front(OWN, 1);
    acquire_dst();
    copy_tile(OWN, 0, 0);
    cb_pop_front(OWN, 1);
    pack_tile(0, OWN);
    release_dst();
    cb_push_back(OWN, 1);
    move(OWN, OUT);
}

void full_inits_in_a_loop_and_in_a_section() {
    for (int i = 0; i < 3; i++) {
        const Front a(A);
        tile_regs_acquire();
        unary_bcast_init<BroadcastType::COL>(A, OUT);
        unary_bcast<BroadcastType::COL>(A, 0, 0);
        binary_op_init_common(A, A, OUT);
        emit(OUT);
    }
}

void inits_in_any_order() {
    reconfig_data_format(A, B);
    pack_reconfig_data_format(OUT);
    compute_kernel_hw_startup(NARROW, OUT);
    const Front a(A), b(B);
    tile_regs_acquire();
    exp_tile_init();
    matmul_init(B, A);
    reconfig_data_format(A, B);
    matmul_tiles(A, B, 0, 0, 0);
    copy_tile_init(B);
    copy_tile(A, 0, 1);
    exp_tile(1);
    emit(OUT, 2);
}

void shape_follows_the_old_buffer() {
    init_sfpu(A, OUT);
    copy_tile_to_dst_init_short_with_dt(A, FLAT);
    move(FLAT, OUT);
}

void waits_that_add_up() {
    init_sfpu(A, OUT);
    cb_wait_front(A, 3);
    cb_wait_front(A, 1);
    cb_pop_front(A, 1);
    tile_regs_acquire();
    copy_tile(A, 1, 0);
    emit(OUT);
    cb_pop_front(A, 2);
}

void mask_on_after_the_reduction() {
    compute_kernel_hw_startup(A, B, OUT);
    reduce_init<PoolType::SUM, ReduceDim::REDUCE_ROW>(A, B, OWN);
    const Front a(A), b(B);
    tile_regs_acquire();
    reduce_tile<PoolType::SUM, ReduceDim::REDUCE_ROW>(A, B, 0, 0, 0);
    exp_tile_init();
    exp_tile(0);
    emit(OWN);
    copy_tile_init(OWN);
    move(OWN, OUT);
}

void zeros_from_a_cleared_section() {
    compute_kernel_hw_startup(A, OUT);
    tile_regs_acquire();
    emit(OUT);
    tile_regs_acquire();
}

void kernel_main() {
    SCENARIO();
}
