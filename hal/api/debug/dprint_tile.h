// TileSlice prints some rows and columns of a tile in a circular buffer, in the buffer's format.
// The tile is read when the slice is printed, and a slice may be of any size.
#pragma once

#include "cradle/dataflow/circular_buffers.h"
#include "cradle/dataflow/tile_formats.h"
#include "cradle/print.h"

#define CB_RD_PTR(id) (get_local_cb_interface(id).fifo_rd_ptr)
#define CB_WR_PTR(id) (get_local_cb_interface(id).fifo_wr_ptr)
#define CB_RD_SZ(id) (get_local_cb_interface(id).fifo_size)
#define CB_PAGE_COUNT(id) (get_local_cb_interface(id).fifo_num_pages)
#define CB_PAGE_SIZE(id) (get_local_cb_interface(id).fifo_page_size)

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
    // By default the tile is counted from where NCRISC writes, or from where another RISC reads.
#ifdef COMPILE_FOR_NCRISC
    static constexpr dprint_tslice_ptr_t usual_pointer = TSLICE_WR_PTR;
#else
    static constexpr dprint_tslice_ptr_t usual_pointer = TSLICE_RD_PTR;
#endif

    CRADLE_INLINE TileSlice(uint8_t cb, int tile_idx, const SliceRange &range,
                            dprint_tslice_cb_t = TSLICE_INPUT_CB,
                            dprint_tslice_ptr_t pointer = usual_pointer, bool endl_rows = true,
                            bool print_untilized = true)
        : slice_{range.h0, range.h1, range.hs,  range.w0,
                 range.w1, range.ws, endl_rows, print_untilized},
          address_((pointer == TSLICE_RD_PTR ? get_read_ptr(cb) : get_write_ptr(cb)) +
                   tile_idx * get_tile_size(cb)),
          cb_(cb) {}

    CRADLE_INLINE void print() const {
        cradle::print_item(CRADLE_PRINT_TILE, cb_, __builtin_bit_cast(uint64_t, slice_));
        cradle::print_body(reinterpret_cast<const void *>(address_), get_tile_size(cb_));
    }

private:
    cradle_print_slice slice_;
    uint32_t address_;
    uint8_t cb_;
};

using TSLICE = TileSlice<>;
