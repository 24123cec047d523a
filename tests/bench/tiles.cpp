// Rounds of one kind of tile work, on a block of operands that stays in L1. Each round's results go
// to a buffer that the kernel empties itself, a round later.
#include "api/compute/eltwise_binary.h"
#include "api/compute/eltwise_unary/exp.h"
#include "api/compute/matmul.h"
#include "api/compute/tile_move_copy.h"

enum Work : uint32_t { MATMUL, ADD, EXPONENTIAL };

constexpr uint32_t WORK = get_compile_time_arg_val(0), BLOCK = 8;
constexpr uint32_t LEFT = 0, RIGHT = 1, RESULTS = 16, PACKED = WORK == MATMUL ? 1 : BLOCK;

ALWI void start() {
    if constexpr (WORK == MATMUL) {
        mm_init(LEFT, RIGHT, RESULTS);
    } else if constexpr (WORK == ADD) {
        binary_op_init_common(LEFT, RIGHT, RESULTS);
        add_tiles_init(LEFT, RIGHT);
    } else {
        compute_kernel_hw_startup(LEFT, RESULTS);
        copy_tile_init(LEFT);
        exp_tile_init();
    }
}

ALWI void work_on(uint32_t tile) {
    if constexpr (WORK == MATMUL) {
        matmul_tiles(LEFT, RIGHT, tile, tile, 0);
    } else if constexpr (WORK == ADD) {
        add_tiles(LEFT, RIGHT, tile, tile, tile);
    } else {
        copy_tile(LEFT, tile, tile);
        exp_tile(tile);
    }
}

ALWI void make_results() {
    tile_regs_acquire();
    for (uint32_t tile = 0; tile < BLOCK; tile++)
        work_on(tile);
    tile_regs_commit();
    cb_reserve_back(RESULTS, PACKED);
    tile_regs_wait();
    pack_tile_block(0, RESULTS, PACKED);
    tile_regs_release();
    cb_push_back(RESULTS, PACKED);
}

void kernel_main() {
    start();
    cb_wait_front(LEFT, BLOCK);
    cb_wait_front(RIGHT, BLOCK);
    make_results();
    for (uint32_t rounds = get_arg_val<uint32_t>(0); rounds > 0; rounds--) {
        make_results();
        cb_wait_front(RESULTS, PACKED);
        cb_pop_front(RESULTS, PACKED);
    }
}
