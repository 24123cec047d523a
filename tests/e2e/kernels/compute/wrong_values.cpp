// Ways to a wrong value that break no rule. The argument chooses one.
#include "sections.h"

void add(uint32_t second, uint32_t to) {
    add_tiles_init(A, second);
    tile_regs_acquire();
    add_tiles(A, second, 0, 0, 0); // adds
    emit(to);
}

void multiply() {
    mul_tiles_init(A, B);
    tile_regs_acquire();
    mul_tiles(A, B, 0, 0, 0);
    emit(OUT);
}

void multiply_over_copy() {
    copy_tile_init(A);
    tile_regs_acquire();
    copy_tile(A, 0, 0); // the earlier result
    mul_tiles_init(A, B);
    mul_tiles(A, B, 0, 0, 0); // the added product
    emit(OUT);
}

void add_through_buffer() {
    add(B, OWN);
    copy_tile_init(OWN);
    move(OWN, OUT);
}

void start_from_output_page() {
    copy_tile_init(OUT);
    cb_reserve_back(OUT, 1);
    tile_regs_acquire();
    copy_tile(OUT, 0, 0); // loads the empty page
    mul_tiles_init(A, B);
    mul_tiles(A, B, 0, 0, 0);
    emit(OUT);
}

void add_and_drop_empty_tile() {
    add(OWN, OWN + 1);
    multiply();
}

void multiply_at_length() {
    mm_init(A, B, OUT);
    tile_regs_acquire();
    for (uint32_t i = 0; i < 64; ++i) {
        matmul_tiles(A, B, 0, 0, 0);
    }
    emit(OUT);
}

void accumulate_from_the_start() {
    pack_reconfig_l1_acc(1);
    multiply(); // onto the empty page
}

void kernel_main() {
    static constexpr void (*WAYS[])() = {multiply,
                                         multiply_over_copy,
                                         add_through_buffer,
                                         start_from_output_page,
                                         add_and_drop_empty_tile,
                                         multiply_at_length,
                                         accumulate_from_the_start};
    binary_op_init_common(A, B, OUT);
    cb_wait_front(A, 1);
    cb_wait_front(B, 1);
    WAYS[get_arg_val<uint32_t>(0)]();
}
