// TileSlice prints some rows and columns of a tile in a circular buffer, in the buffer's format.
// The tile is read when the slice is printed, and a slice may be of any size. The pack thread's
// shows what the calls before it have packed.
#pragma once

#include "cradle/dataflow/tile_formats.h"
#include "cradle/print.h"
#include "internal/circular_buffer_interface.h"

#define CB_RD_PTR(id) (get_local_cb_interface(id).fifo_rd_ptr << cb_addr_shift)
#define CB_WR_PTR(id) (get_local_cb_interface(id).fifo_wr_ptr << cb_addr_shift)
#define CB_RD_SZ(id) (get_local_cb_interface(id).fifo_size << cb_addr_shift)
#define CB_PAGE_COUNT(id) (get_local_cb_interface(id).fifo_num_pages)
#define CB_PAGE_SIZE(id) (get_local_cb_interface(id).fifo_page_size << cb_addr_shift)

using dprint_tslice_ptr_t = bool;
#define TSLICE_RD_PTR true
#define TSLICE_WR_PTR false

// Whether the compute kernel reads or writes the buffer. Its format is the same either way.
using dprint_tslice_cb_t = bool;
#define TSLICE_INPUT_CB true
#define TSLICE_OUTPUT_CB false

// Rows h0 up to h1 in steps of hs, and columns likewise.
struct SliceRange {
    uint8_t h0, h1, hs, w0, w1, ws;

    static constexpr SliceRange hw0_32_16() { return {0, 32, 16, 0, 32, 16}; }
    static constexpr SliceRange hw0_32_8() { return {0, 32, 8, 0, 32, 8}; }
    static constexpr SliceRange hw0_32_4() { return {0, 32, 4, 0, 32, 4}; }
    static constexpr SliceRange h0_w0_32() { return {0, 1, 1, 0, 32, 1}; }
    static constexpr SliceRange h0_32_w0() { return {0, 32, 1, 0, 1, 1}; }
    static constexpr SliceRange h0_32_w1() { return {0, 32, 1, 1, 2, 1}; }
    static constexpr SliceRange hw041() { return {0, 4, 1, 0, 4, 1}; }
};

template <int MAX_BYTES = 64>
class TileSlice {
public:
    // By default the tile is counted from where NCRISC or the packer writes, or another RISC reads.
#if defined(COMPILE_FOR_NCRISC) || defined(TRISC_PACK)
    static constexpr dprint_tslice_ptr_t usual_pointer = TSLICE_WR_PTR;
#else
    static constexpr dprint_tslice_ptr_t usual_pointer = TSLICE_RD_PTR;
#endif

    CRADLE_INLINE TileSlice(uint8_t cb, int tile_idx, const SliceRange &range,
#ifndef COMPILE_FOR_TRISC
                            dprint_tslice_cb_t = TSLICE_INPUT_CB,
                            dprint_tslice_ptr_t pointer = usual_pointer,
#endif
                            bool endl_rows = true, bool print_untilized = true)
        : slice_{range.h0, range.h1, range.hs,  range.w0,
                 range.w1, range.ws, endl_rows, print_untilized},
          cb_(cb) {
#ifdef COMPILE_FOR_TRISC
        constexpr dprint_tslice_ptr_t pointer = usual_pointer;
#endif
        // As on a card, a slice of no tile prints a remark. It is no fault of the kernel's.
        const cradle_cb_view &view = cradle_own_port.cbs[cb % CRADLE_MAX_CBS];
        if (cb >= CRADLE_CB_COUNT || view.fifo_size == 0)
            return;
        const uint32_t start = pointer == TSLICE_RD_PTR ? view.fifo_rd_ptr : view.fifo_wr_ptr;
        const uint32_t bytes = get_tile_size(cb);
        address_ = (start << cb_addr_shift) + tile_idx * bytes;
        bytes_ = address_ <= MEM_L1_SIZE - bytes ? bytes : 0;
    }

    CRADLE_INLINE void print() const {
        cradle::print_item(CRADLE_PRINT_TILE, cb_, __builtin_bit_cast(uint64_t, slice_));
        cradle::print_memory(address_, bytes_);
    }

private:
    cradle_print_slice slice_;
    uint32_t address_ = 0;
    uint16_t bytes_ = 0;
    uint8_t cb_;
};

using TSLICE = TileSlice<>;
