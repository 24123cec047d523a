// Scenarios in which the three threads, or BRISC, tell each other something.
// lint: -DSCENARIO=move_the_pointer
#include "api/compute/eltwise_unary/relu.h"
#include "api/dataflow/circular_buffer.h"
#include "api/dataflow/dataflow_buffer.h"
#include "sections.h"

// Sends out the tiles of A that the first two words of B name.
void choose_by_value() {
    init_sfpu(A, OUT);
    const Front a(A, 4), b(B);
    const uint32_t first = read_tile_value(B, 0, 0);
    const uint32_t second = reinterpret_cast<volatile uint32_t *>(get_tile_address(B, 0))[1];
    tile_regs_acquire();
    copy_tile(A, first, first);
    copy_tile(A, second, second);
    tile_regs_commit();
    cb_reserve_back(OUT, 2);
    tile_regs_wait();
    pack_tile(first, OUT);
    pack_tile(second, OUT);
    tile_regs_release();
    cb_push_back(OUT, 2);
    // The others have read B before it is popped.
    MATH(mailbox_write(UnpackThreadId, 0));
    PACK(mailbox_write(UnpackThreadId, 0));
    UNPACK(mailbox_read(MathThreadId));
    UNPACK(mailbox_read(PackThreadId));
}

// Holds unpack back until the first tile is out. Whoever pops OUT, unpack's own count stays at 0.
void wait_for_own_output() {
    init_sfpu(A, OUT);
    for (uint32_t tile = 0; tile < 3; tile++) {
        move(A, OUT);
        cb_wait_front(OUT, 1);
    }
}

void count_from_brisc() {
    init_sfpu(A, OUT);
    for (uint32_t tiles = mailbox_read(BriscThreadId); tiles > 0; tiles--)
        move(A, OUT);
}

// Doubles a tile in place, twice. Only the semaphore keeps the second unpack behind the first pack.
template <bool waits>
void double_in_place() {
    binary_op_init_common(A, A, OUT);
    add_tiles_init(A, A);
    const Front a(A);
    tile_regs_acquire();
    add_tiles(A, A, 0, 0, 0);
    tile_regs_commit();
    tile_regs_wait();
    pack_tile<true>(0, A, 0);
    tile_regs_release();
    PACK(t6_semaphore_post<p_stall::STALL_PACK>(semaphore::PACK_DONE));
    if constexpr (waits) {
        UNPACK(t6_semaphore_wait_on_zero<p_stall::STALL_SYNC>(semaphore::PACK_DONE));
        UNPACK(t6_semaphore_get(semaphore::PACK_DONE));
    }
    tile_regs_acquire();
    add_tiles(A, A, 0, 0, 0);
    emit(OUT);
}

void activate_on_pack_thread() {
    init_sfpu(A, OUT);
    relu_max_tile_init_pack();
    for (int i = 0; i < 3; i++) {
        const Front a(A);
        tile_regs_acquire();
        copy_tile(A, 0, 0);
        tile_regs_commit();
        cb_reserve_back(OUT, 1);
        PACK(TTI_SEMWAIT(p_stall::STALL_TDMA | p_stall::STALL_CFG,
                         semaphore::t6_sem(semaphore::MATH_PACK), p_stall::STALL_ON_ZERO));
        PACK(TT_SETC16(DEST_TARGET_REG_CFG_MATH_Offset_ADDR32, packer::get_packer_dest_offset()));
        relu_max_tile_pack(0, 0x40000000); // 2
        PACK(TTI_STALLWAIT(p_stall::STALL_PACK, p_stall::WAIT_SFPU));
        pack_tile(0, OUT);
        tile_regs_release();
        cb_push_back(OUT, 1);
    }
}

// The pack RISC reads what its packer wrote.
void read_own_result() {
    init_sfpu(A, OUT);
    const Front a(A);
    acquire_dst();
    copy_tile(A, 0, 0);
    cb_reserve_back(OUT, 1);
    pack_tile(0, OUT);
    release_dst();
    PACK(tensix_sync());
    PACK(*reinterpret_cast<volatile uint32_t *>(get_local_cb_interface(OUT).fifo_wr_ptr
                                                << cb_addr_shift) += 1);
    cb_push_back(OUT, 1);
}

// Takes the second tile first, by moving its read pointer.
void move_the_pointer() {
    CircularBuffer in(A);
    DataflowBuffer out(OUT);
    init_sfpu(A, OUT);
    in.wait_front(2);
    out.reserve_back(2);
    acquire_dst();
    UNPACK(auto &view = get_local_cb_interface(A));
    UNPACK(view.fifo_rd_ptr += view.fifo_page_size);
    copy_tile(A, 0, 0);
    UNPACK(view.fifo_rd_ptr -= view.fifo_page_size);
    copy_tile(A, 0, 1);
    pack_tile_block(0, OUT, 2);
    release_dst();
    out.push_back(2);
    in.pop_front(2);
}

// Fills a buffer of two pages before it takes from it.
template <uint32_t tiles>
void fill_own_buffer() {
    init_sfpu(A, OUT);
    for (uint32_t i = 0; i < tiles; i++)
        move(A, OWN); // fills it
    for (uint32_t i = 0; i < tiles; i++)
        move(OWN, OUT);
}

void kernel_main() {
    SCENARIO();
}
