// Printing pages of L1, one to a line, whole tiles, and the state of a circular buffer.
#pragma once

#include "api/debug/dprint.h"

inline void print_cb_details([[maybe_unused]] uint32_t cb_id) {
    [[maybe_unused]] const auto &cb = get_local_cb_interface(cb_id);
    DPRINT("cb_id {}: {{ size: {}, limit: {}, page_size: {}, num_pages: {}, ", cb_id, cb.fifo_size,
           cb.fifo_limit, cb.fifo_page_size, cb.fifo_num_pages);
    DPRINT("rd_ptr: {}, wr_ptr: {}, wr_tile_ptr: {} }}\n", cb.fifo_rd_ptr, cb.fifo_wr_ptr,
           cb.fifo_wr_tile_ptr);
}

namespace cradle {

// The host reads the elements, so the sanitizer does not take a print for the kernel's access.
template <DataFormat Format, uint32_t ElementBytes>
void print_pages(uint32_t address, uint32_t page_elements, uint32_t pages, uint32_t first_page) {
    const uint32_t page_bytes = page_elements * ElementBytes;
    for (uint32_t page = first_page; page < first_page + pages; page++) {
        DPRINT("{}:", page);
        for (uint32_t done = 0; done < page_bytes; done += CRADLE_MAX_NOTE_BYTES) {
            [[maybe_unused]] const PrintArray part{static_cast<uint32_t>(Format),
                                                   address + page * page_bytes + done,
                                                   page_bytes - done};
            ElementBytes == 1 ? DPRINT(" {:#04x}", part) : DPRINT(" {}", part);
        }
        DPRINT("\n");
    }
}

} // namespace cradle

// Each takes the address of page 0, the elements in a page, how many pages, and the first of them.
namespace tt::data_movement::common {

inline void print_bf16_pages(uint32_t l1_addr, uint32_t width, uint32_t pages, uint32_t start = 0) {
    cradle::print_pages<DataFormat::Float16_b, 2>(l1_addr, width, pages, start);
}

inline void print_f32_pages(uint32_t l1_addr, uint32_t width, uint32_t pages, uint32_t start = 0) {
    cradle::print_pages<DataFormat::Float32, 4>(l1_addr, width, pages, start);
}

inline void print_u8_pages(uint32_t l1_addr, uint32_t width, uint32_t pages, uint32_t start = 0) {
    cradle::print_pages<DataFormat::UInt8, 1>(l1_addr, width, pages, start);
}

inline void print_u16_pages(uint32_t l1_addr, uint32_t width, uint32_t pages, uint32_t start = 0) {
    cradle::print_pages<DataFormat::UInt16, 2>(l1_addr, width, pages, start);
}

inline void print_u32_pages(uint32_t l1_addr, uint32_t width, uint32_t pages, uint32_t start = 0) {
    cradle::print_pages<DataFormat::UInt32, 4>(l1_addr, width, pages, start);
}

} // namespace tt::data_movement::common

#ifdef COMPILE_FOR_TRISC
namespace cradle {

inline void print_rows([[maybe_unused]] uint32_t cb, [[maybe_unused]] uint32_t tile,
                       [[maybe_unused]] bool untilize, SliceRange rows) {
    DPRINT("======\n");
    for (uint8_t row = rows.h0; row < rows.h1; row++) {
        [[maybe_unused]] const SliceRange one{row, uint8_t(row + 1), 1, rows.w0, rows.w1, 1};
        DPRINT("{}: {}\n", row, TSLICE(cb, tile, one, false, untilize));
    }
    DPRINT("++++++\n");
}

} // namespace cradle

namespace tt::compute::common {

inline void print_tile_rows(uint32_t cb_idx, uint32_t tile_idx, bool untilize = false,
                            uint16_t start_row = 0, uint16_t end_row = 32, uint8_t start_col = 0,
                            uint8_t end_col = 32) {
    DPRINT("cb_idx: {} tile_idx: {}\n", cb_idx, tile_idx);
    cradle::print_rows(cb_idx, tile_idx, untilize,
                       {uint8_t(start_row), uint8_t(end_row), 1, start_col, end_col, 1});
}

inline void print_full_tile(uint32_t cb_id, uint32_t tile_id = 0, bool untilize = false) {
    cradle::print_rows(cb_id, tile_id, untilize, {0, 32, 1, 0, 32, 1});
}

} // namespace tt::compute::common
#endif
