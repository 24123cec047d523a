// A reader and a compute kernel. Tiles of CB 0 are copied to CB 16: first one, and then four more
// once CB 0 has been moved into CB 1's memory, with larger pages, and its counters reset.
// Tile N is filled with N + 1. SLIP leaves out a step.
// lint: -DSLIP=0
#include <cstdint>

#ifdef COMPILE_FOR_TRISC
#include "api/compute/eltwise_unary/eltwise_unary.h"
#include "api/compute/tile_move_copy.h"
#endif

enum { NONE, KEEPS_OWN_COUNT, NO_SYNC, RESETS_OTHER_END };
constexpr uint32_t LATER_TILES = 4, TILE_BYTES = 2048, NEW_PAGE_BYTES = 2 * TILE_BYTES;

// Two words say that the unpacker is done, and that the counters are reset.
inline volatile uint32_t *flag(uint32_t number) {
    return reinterpret_cast<volatile uint32_t *>(get_common_arg_val<uint32_t>(0)) + number;
}

inline void move_buffer() {
    auto &view = get_local_cb_interface(0);
    view.fifo_rd_ptr = view.fifo_wr_ptr = get_local_cb_interface(1).fifo_rd_ptr;
    view.fifo_page_size = NEW_PAGE_BYTES >> cb_addr_shift;
    view.fifo_size = LATER_TILES * view.fifo_page_size;
    view.fifo_limit = view.fifo_rd_ptr + view.fifo_size;
}

#ifdef COMPILE_FOR_TRISC
inline void copy_tiles(uint32_t count) {
    cb_wait_front(0, count); // the wait
    for (uint32_t tile = 0; tile < count; tile++) {
        tile_regs_acquire();
        copy_tile(0, tile, 0);
        tile_regs_commit();
        cb_reserve_back(16, 1);
        tile_regs_wait();
        pack_tile(0, 16);
        tile_regs_release();
        cb_push_back(16, 1);
    }
    cb_pop_front(0, count);
}

void kernel_main() {
    unary_op_init_common(0, 16);
    copy_tile_init(0);
    copy_tiles(1);
#ifdef TRISC_UNPACK
    if (SLIP != NO_SYNC)
        tensix_sync();
    *flag(0) = 1;
    while (*flag(1) == 0) {
    }
    move_buffer();
    if (SLIP == RESETS_OTHER_END)
        get_local_cb_interface(0).tiles_received = 0;
    else if (SLIP != KEEPS_OWN_COUNT)
        get_local_cb_interface(0).tiles_acked_received_init = 0;
#endif
    copy_tiles(LATER_TILES);
}
#else
inline void fill_tiles(uint32_t first, uint32_t count) {
    cb_reserve_back(0, count);
    for (uint32_t tile = 0; tile < count; tile++) {
        auto *values = reinterpret_cast<volatile uint16_t *>(
            get_write_ptr(0) + tile * get_local_cb_interface(0).fifo_page_size);
        for (uint32_t i = 0; i < TILE_BYTES / 2; i++)
            values[i] = __builtin_bit_cast(uint32_t, static_cast<float>(first + tile + 1)) >> 16;
    }
    cb_push_back(0, count);
}

void kernel_main() {
    fill_tiles(0, 1);
    while (*flag(0) == 0) {
    }
    *get_cb_tiles_received_ptr(0) = 0;
    *get_cb_tiles_acked_ptr(0) = 0; // the reset
    move_buffer();
    get_local_cb_interface(0).fifo_num_pages = LATER_TILES;
    *flag(1) = 1;
    fill_tiles(1, LATER_TILES);
}
#endif
