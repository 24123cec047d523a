// One scenario for each rule. With -DFAULTY=true it breaks the rule, and the finding has the marked
// lines. A and B have four tiles of bfloat16 each; NARROW and WIDE have other formats.
// lint: -DSCENARIO=no_commit -DFAULTY=true
#include "api/compute/eltwise_unary/fill.h"
#include "api/compute/eltwise_unary/negative.h"
#include "api/compute/transpose_wh_dest.h"
#include "sections.h"

constexpr bool faulty = FAULTY;
constexpr uint32_t NARROW = 2, WHOLE = 3, SMALL = 4, FLAT = 5, BYTES = 6, SIGNED = 7, WORDS = 8;
constexpr uint32_t WIDE = SECOND_OUT, ODD = 9, ABSENT = 10;

// DST

void index_past_section() {
    init_sfpu(A, OUT);
    const Front a(A);
    tile_regs_acquire();
    copy_tile(A, 0, 0);
    copy_tile(A, 0, faulty ? 4 : 3); // <-
    emit(OUT);
}

void words_past_16_bit_section() {
    init_sfpu(WORDS, OUT);
    const Front words(WORDS);
    tile_regs_acquire();
    copy_tile(WORDS, 0, faulty ? 4 : 3); // <-
    emit(OUT, 0);
}

void block_past_section() {
    mm_block_init(A, B, OUT, 0, 2, 2, 1);
    const Front a(A, 2), b(B, 2);
    tile_regs_acquire();
    matmul_block(A, B, 0, 0, faulty ? 1 : 0, 0, 2, 2, 1); // <-
    emit(OUT);
}

void pack_ahead_of_wait() {
    init_sfpu(A, OUT);
    const Front a(A);
    tile_regs_acquire();
    copy_tile(A, 0, 0);
    tile_regs_commit();
    cb_reserve_back(OUT, 1);
    if (!faulty)
        tile_regs_wait();
    pack_tile(0, OUT); // <-
    tile_regs_release();
    cb_push_back(OUT, 1);
}

void semaphore_ahead_of_work() {
    init_sfpu(A, OUT);
    const Front a(A);
    cb_reserve_back(OUT, 1);
    tile_regs_acquire();
    if (!faulty)
        copy_tile(A, 0, 0);
    MATH(t6_semaphore_post<p_stall::MATH>(semaphore::FPU_SFPU));
    if (faulty)
        copy_tile(A, 0, 0);
    PACK(t6_semaphore_wait_on_zero<p_stall::STALL_PACK>(semaphore::FPU_SFPU));
    pack_tile(0, OUT); // <-
    PACK(t6_semaphore_get<p_stall::PACK>(semaphore::FPU_SFPU));
    tile_regs_commit();
    tile_regs_wait();
    tile_regs_release();
    cb_push_back(OUT, 1);
}

void work_after_commit() {
    init_sfpu(A, OUT);
    negative_tile_init();
    const Front a(A);
    tile_regs_acquire();
    copy_tile(A, 0, 0);
    emit(OUT); // <-
    if (faulty)
        negative_tile(0); // <-
}

void acquire_twice() {
    init_sfpu(A, OUT);
    if (faulty)
        tile_regs_acquire(); // <-
    move(A, OUT);            // <-
}

void no_commit() {
    init_sfpu(A, OUT);
    const Front a(A);
    tile_regs_acquire(); // <-
    copy_tile(A, 0, 0);
    if (!faulty)
        tile_regs_commit();
    tile_regs_wait();
    tile_regs_release();
}

void no_release() {
    init_sfpu(A, OUT);
    tile_regs_acquire();
    tile_regs_commit();
    tile_regs_wait(); // <-
    if (!faulty)
        tile_regs_release();
}

void no_release_between_sections() {
    init_sfpu(A, OUT);
    const Front a(A);
    cb_reserve_back(OUT, 2);
    for (int section = 0; section < 2; section++) {
        tile_regs_acquire();
        copy_tile(A, 0, 0);
        tile_regs_commit();
        tile_regs_wait(); // <-
        pack_tile(0, OUT);
        if (!faulty)
            tile_regs_release();
    }
    cb_push_back(OUT, 2);
}

void commit_unanswered() {
    init_sfpu(A, OUT);
    tile_regs_acquire();
    tile_regs_commit(); // <-
    if (!faulty) {
        tile_regs_wait();
        tile_regs_release();
    }
}

void full_init_in_second_half() {
    init_sfpu(A, OUT);
    move(A, OUT);
    const Front a(A);
    tile_regs_acquire(); // <-
    copy_tile(A, 0, 0);
    faulty ? transpose_wh_init(A, OUT) : transpose_wh_init_short(A); // <-
    transpose_wh_tile(A, 0, 1);
    emit(OUT, 2);
}

void full_init_ahead_of_release() {
    init_sfpu(A, OUT);
    tile_regs_acquire();
    tile_regs_commit();
    if (faulty)
        init_sfpu(A, OUT); // <-
    tile_regs_wait();
    tile_regs_release();
    move(A, OUT); // <-
}

void sfpu_without_copy() {
    init_sfpu(A, OUT);
    negative_tile_init();
    const Front a(A);
    tile_regs_acquire();
    copy_tile(A, 0, 0);
    negative_tile(faulty ? 1 : 0); // <-
    emit(OUT);
}

void pack_of_cleared_tile() {
    init_sfpu(A, OUT);
    const Front a(A);
    tile_regs_acquire();
    copy_tile(A, 0, faulty ? 1 : 0);
    emit(OUT); // <-
}

// Inits

void no_start_up() {
    if (!faulty)
        compute_kernel_hw_startup(A, OUT);
    copy_tile_init(A);
    move(A, OUT); // <-
}

void start_up_second() {
    if (faulty)
        negative_tile_init();          // <-
    compute_kernel_hw_startup(A, OUT); // <-
}

void start_up_ends_transposition() {
    transpose_wh_init(A, OUT);
    compute_kernel_hw_startup(A, OUT); // <-
    if (!faulty)
        transpose_wh_init_short(A);
    const Front a(A);
    tile_regs_acquire();
    transpose_wh_tile(A, 0, 0); // <-
    emit(OUT);
}

void full_init_again() {
    init_sfpu(A, OUT);
    move(A, OUT); // <-
    if (faulty)
        init_sfpu(A, OUT); // <-
}

void no_sfpu_init() {
    init_sfpu(A, OUT);
    if (!faulty)
        negative_tile_init();
    const Front a(A);
    tile_regs_acquire();
    copy_tile(A, 0, 0);
    negative_tile(0); // <-
    emit(OUT);
}

void no_maths_init() {
    binary_op_init_common(A, B, OUT);
    if (!faulty)
        add_tiles_init(A, B);
    const Front a(A), b(B);
    tile_regs_acquire();
    add_tiles(A, B, 0, 0, 0); // <-
    emit(OUT);
}

void matmul_under_other_init() {
    mm_init(A, B, OUT);
    add_tiles_init(A, B); // <-
    if (!faulty)
        matmul_init(A, B);
    const Front a(A), b(B);
    tile_regs_acquire();
    matmul_tiles(A, B, 0, 0, 0); // <-
    emit(OUT);
}

void other_broadcast() {
    compute_kernel_hw_startup(A, B, OUT);
    faulty ? mul_bcast_rows_init_short(A, B) : mul_bcast_cols_init_short(A, B); // <-
    const Front a(A), b(B);
    tile_regs_acquire();
    mul_tiles_bcast_cols(A, B, 0, 0, 0); // <-
    emit(OUT);
}

void copy_under_transposition() {
    transpose_wh_init(A, OUT); // <-
    if (!faulty)
        copy_tile_init(A);
    move(A, OUT); // <-
}

void copy_after_transposition_in_dst() {
    init_sfpu(A, OUT);
    transpose_wh_dest_init_short(); // <-
    if (!faulty)
        copy_tile_init(A);
    move(A, OUT); // <-
}

void block_of_other_form() {
    mm_block_init(A, B, OUT, 0, faulty ? 2 : 1, faulty ? 1 : 2, 1); // <-
    const Front a(A, 2), b(B);
    tile_regs_acquire();
    matmul_block(A, B, 0, 0, 0, 0, 1, 2, 1); // <-
    emit(OUT, 2);
}

void block_of_no_tiles() {
    mm_block_init(A, B, OUT);
    const Front a(A), b(B);
    tile_regs_acquire();
    matmul_block(A, B, 0, 0, 0, 0, faulty ? 0 : 1, 1, 1); // <-
    emit(OUT);
}

void row_past_tile() {
    init_bcast<ELWADD, BroadcastType::ROW>(A, B, OUT);
    const Front a(A), b(B);
    tile_regs_acquire();
    add_tiles_bcast_rows(A, B, 0, 0, 0, faulty ? 32 : 31); // <-
    emit(OUT);
}

void too_many_rows() {
    init_sfpu(A, OUT);
    pack_rows_init(faulty ? 65 : 64); // <-
}

void init_of_other_shape() {
    init_sfpu(A, OUT);
    copy_tile_init(faulty ? SMALL : B); // <-
    move(A, OUT);                       // <-
}

void halves_of_two_operations() {
    mm_init(A, B, OUT);
    const Front a(A), b(B);
    tile_regs_acquire();
    UNPACK(llk_unpack_AB_matmul(A, B, 0, 0));
    if (faulty) {
        MATH(llk_math_eltwise_binary_init<ELWADD, BroadcastType::NONE>(A, B));
        MATH(llk_math_eltwise_binary<ELWADD, BroadcastType::NONE, DST_ACCUM_MODE>(0)); // <-
    } else {
        MATH(llk_math_matmul<MathFidelity::HiFi2>(0));
    }
    emit(OUT);
}

void mask_left_on() {
    compute_kernel_hw_startup(A, B, OUT);
    reduce_init<PoolType::MAX, ReduceDim::REDUCE_COL>(A, B, OUT); // <-
    if (!faulty)
        reduce_uninit();
    copy_tile_init(A);
    move(A, OUT); // <-
}

void tilize_left_on() {
    compute_kernel_hw_startup(A, OUT);
    tilize_init(A, 1, OUT); // <-
    if (!faulty)
        tilize_uninit(A, OUT);
    copy_tile_init(A);
    move(A, OUT); // <-
}

void plain_pack_in_tilize_mode() {
    compute_kernel_hw_startup(A, OUT);
    tilize_init(A, 1, OUT); // <-
    const Front a(A);
    tile_regs_acquire();
    if (faulty) {
        fill_tile_init();
        fill_tile(0, 1.0F);
    } else {
        UNPACK(llk_unpack_tilize_block(A, 1, 0));
        MATH((llk_math_eltwise_unary_datacopy<A2D, DST_ACCUM_MODE>(0, A)));
    }
    emit(OUT); // <-
    tilize_uninit(A, OUT);
}

void tilize_left_on_under_another() {
    compute_kernel_hw_startup(A, OUT);
    tilize_init(A, 1, OUT); // <-
    if (!faulty)
        tilize_uninit(A, OUT);
    fast_tilize_init(A, 2, OUT);
    const Front a(A, 2);
    cb_reserve_back(OUT, 2);
    fast_tilize_block(A, 2, OUT); // <-
    cb_push_back(OUT, 2);
}

void untilize_left_on() {
    compute_kernel_hw_startup(A, OUT);
    pack_untilize_init<1>(A, OUT); // <-
    if (!faulty)
        pack_untilize_uninit(OUT);
    move(A, OUT); // <-
}

void format_after_untilize_init() {
    compute_kernel_hw_startup(A, OUT);
    pack_untilize_init<1>(A, OUT);
    if (faulty)
        pack_reconfig_data_format(OUT); // <-
    const Front a(A);
    cb_reserve_back(OUT, 1);
    pack_untilize_block<1>(A, 1, OUT); // <-
    cb_push_back(OUT, 1);
}

void accumulation_left_on() {
    init_sfpu(A, OUT);
    move(A, OUT);
    pack_reconfig_l1_acc(faulty); // <-
    move(A, OUT);                 // <-
}

void sums_with_no_hand_over() {
    init_sfpu(A, OUT);
    const Front a(A);
    acquire_dst();
    copy_tile(A, 0, 0);
    cb_reserve_back(OUT, 1);
    pack_tile<true>(0, OUT, 0);
    pack_reconfig_l1_acc(1);
    pack_tile<true>(0, OUT, 0); // <-
    if (faulty)
        pack_tile<true>(0, OUT, 0); // <-
    release_dst();
    cb_push_back(OUT, 1);
}

// Formats

void packer_keeps_format() {
    init_sfpu(A, OUT); // <-
    if (!faulty)
        pack_reconfig_data_format(WIDE);
    move(A, WIDE); // <-
}

void matmul_in_regular_order() {
    compute_kernel_hw_startup<faulty ? SrcOrder::Regular : SrcOrder::Reverse>(A, NARROW, OUT); // <-
    matmul_init(A, NARROW);
    const Front a(A), b(NARROW);
    tile_regs_acquire();
    matmul_tiles(A, NARROW, 0, 0, 0); // <-
    emit(OUT);
}

void wrong_old_buffer() {
    init_sfpu(NARROW, OUT);                                      // <-
    copy_tile_to_dst_init_short_with_dt(faulty ? B : NARROW, A); // <-
    move(A, OUT);                                                // <-
}

void source_keeps_shape() {
    init_sfpu(A, OUT); // <-
    reconfig_data_format_srca<false, !faulty>(FLAT);
    copy_tile_init(FLAT);
    const Front flat(FLAT);
    tile_regs_acquire();
    copy_tile(FLAT, 0, 0); // <-
    emit(OUT);
}

void bytes_after_floats() {
    binary_op_init_common(A, B, OUT); // <-
    reconfig_data_format<!faulty>(SIGNED, SIGNED);
    add_tiles_init(SIGNED, SIGNED);
    const Front bytes(SIGNED);
    tile_regs_acquire();
    add_tiles(SIGNED, SIGNED, 0, 0, 0); // <-
    emit(OUT);
}

void floats_after_words() {
    init_sfpu(WORDS, OUT); // <-
    reconfig_data_format_srca<!faulty>(WORDS, A);
    copy_tile_init(A);
    move(A, OUT); // <-
}

void unsigned_after_signed() {
    init_sfpu(SIGNED, OUT); // <-
    reconfig_data_format_srca<!faulty>(BYTES);
    copy_tile_init(BYTES);
    move(BYTES, OUT); // <-
}

void init_ahead_of_format() {
    init_sfpu(NARROW, OUT); // <-
    if (faulty)
        copy_tile_init(A); // <-
    copy_tile_to_dst_init_short_with_dt(NARROW, A);
    move(A, OUT);
}

void start_up_with_absent_buffer() {
    binary_op_init_common(A, B, faulty ? ABSENT : OUT); // <-
}

void init_with_absent_buffer() {
    init_sfpu(A, OUT);
    copy_tile_init(faulty ? ABSENT : A); // <-
}

void whole_float_as_operand() {
    constexpr uint32_t in = faulty ? WHOLE : A;
    binary_op_init_common(in, in, OUT);
    add_tiles_init(in, in);
    const Front a(in);
    tile_regs_acquire();
    add_tiles(in, in, 0, 0, 0); // <-
    emit(OUT);
}

// Pages

void index_past_wait() {
    init_sfpu(B, OUT);
    const Front b(B); // <-
    tile_regs_acquire();
    copy_tile(B, faulty ? 2 : 0, 0); // <-
    emit(OUT);
}

void index_past_wait_in_its_push() {
    init_sfpu(B, OUT);
    cb_wait_front(B, 2);
    cb_pop_front(B, 2);
    const Front b(B); // <-
    tile_regs_acquire();
    copy_tile(B, faulty ? 1 : 0, 0); // <-
    emit(OUT);
}

void second_odd_page() {
    init_sfpu(ODD, OUT);
    const Front odd(ODD, 2);
    tile_regs_acquire();
    copy_tile(ODD, faulty ? 1 : 0, 0); // <-
    emit(OUT);
}

void pointer_in_bytes() {
    init_sfpu(A, OUT);
    UNPACK(get_local_cb_interface(A).fifo_rd_ptr <<= faulty ? 4 : 0);
    cb_wait_front(A, 4);
    tile_regs_acquire();
    copy_tile(A, 0, 0); // <-
    emit(OUT);
    UNPACK(get_local_cb_interface(A).fifo_rd_ptr >>= faulty ? 4 : 0);
    cb_pop_front(A, 4);
}

void pointer_shifted_twice() {
    init_sfpu(A, OUT);
    PACK(get_local_cb_interface(OUT).fifo_wr_ptr >>= faulty ? 4 : 0);
    const Front a(A);
    acquire_dst();
    copy_tile(A, 0, 0);
    pack_tile(0, OUT); // <-
    release_dst();
}

void index_past_buffer() {
    init_sfpu(A, OUT);
    const Front a(A, 4);
    tile_regs_acquire();
    copy_tile(A, faulty ? 4 : 3, 0); // <-
    emit(OUT);
}

void tilize_past_reservation() {
    compute_kernel_hw_startup(A, OUT);
    tilize_init(A, 2, OUT);
    const Front a(A, 2);
    cb_reserve_back(OUT, faulty ? 1 : 2); // <-
    tilize_block(A, 2, OUT);              // <-
    cb_push_back(OUT, 2);
    tilize_uninit(A, OUT);
}

void kernel_main() {
    SCENARIO();
}
