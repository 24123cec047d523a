// Adds two streams of tiles. The second argument plants a bug in the third turn.
#include "api/compute/eltwise_binary.h"

enum Bug { NO_BUG, WRONG_INIT, NO_OPERANDS, RACE, EMPTY_TILE, ASSERTS, NO_MAIL, LATE_EMPTY_TILE };
constexpr uint32_t left = 0, right = 1, sums = 16;

void emit(uint32_t tile, Bug bug) {
    cb_reserve_back(sums, 1); // reserve
    tile_regs_wait();         // await
    PACK(auto *page = (volatile uint32_t *)(get_local_cb_interface(sums).fifo_wr_ptr << 4));
    pack_tile(tile, sums); // pack
    if (bug == RACE)
        PACK(page[1] = 0); // race
    tile_regs_release();   // release
    cb_push_back(sums, 1); // push
}

void kernel_main() { // main
    const uint32_t tiles = get_arg_val<uint32_t>(0);
    binary_op_init_common(left, right, sums);
    add_tiles_init(left, right);
    for (uint32_t turn = 0; turn < tiles; turn++) {                         // loop
        const Bug bug = turn == 2 ? Bug(get_arg_val<uint32_t>(1)) : NO_BUG; // bug
        cb_wait_front(left, 1);                                             // wait
        cb_wait_front(right, 1);                                            // second wait
        tile_regs_acquire();                                                // acquire
        add_tiles(left, right, 0, 0, 0);                                    // add
        if (bug == WRONG_INIT)
            mul_tiles(left, right, 0, 0, 1); // multiply
        if (bug == NO_OPERANDS)
            MATH(add_tiles(left, right, 0, 0, 1)); // alone
        if (bug == NO_MAIL || bug == LATE_EMPTY_TILE)
            MATH(mailbox_read(ThreadId::PackThreadId)); // mail
        MATH(ASSERT(bug != ASSERTS));                   // assert
        tile_regs_commit();                             // commit
        cb_pop_front(left, 1);                          // pop
        cb_pop_front(right, 1);
        emit(bug == EMPTY_TILE || bug == LATE_EMPTY_TILE, bug); // emit
        if (bug == LATE_EMPTY_TILE) // so that the pack runs only after its thread has gone on
            PACK(mailbox_write(ThreadId::MathThreadId, 0));
    }
}
