// Printing pages of L1, one to a line, and the state of a circular buffer.
#pragma once

#include "api/debug/dprint.h"

inline void print_cb_details([[maybe_unused]] uint32_t cb_id) {
    [[maybe_unused]] const auto &cb = get_local_cb_interface(cb_id);
    DPRINT("cb_id {}: {{ size: {}, limit: {}, page_size: {}, num_pages: {}, ", cb_id, cb.fifo_size,
           cb.fifo_limit, cb.fifo_page_size, cb.fifo_num_pages);
    DPRINT("rd_ptr: {}, wr_ptr: {} }}\n", cb.fifo_rd_ptr, cb.fifo_wr_ptr);
}

namespace cradle {

template <typename Stored, typename Shown = Stored>
void print_pages(uint32_t address, uint32_t page_elements, uint32_t pages, uint32_t first_page) {
    const auto *elements = reinterpret_cast<const volatile Stored *>(address);
    for (uint32_t page = first_page; page < first_page + pages; page++) {
        DPRINT("{}:", page);
        for (uint32_t i = 0; i < page_elements; i++) {
            [[maybe_unused]] const Shown value(elements[page * page_elements + i]);
            sizeof(Stored) == 1 ? DPRINT(" {:#04x}", value) : DPRINT(" {}", value);
        }
        DPRINT("\n");
    }
}

} // namespace cradle

// Each takes the address of page 0, the elements in a page, how many pages, and the first of them.
namespace tt::data_movement::common {

inline void print_bf16_pages(uint32_t l1_addr, uint32_t width, uint32_t pages, uint32_t start = 0) {
    cradle::print_pages<uint16_t, bf16_t>(l1_addr, width, pages, start);
}

inline void print_f32_pages(uint32_t l1_addr, uint32_t width, uint32_t pages, uint32_t start = 0) {
    cradle::print_pages<float>(l1_addr, width, pages, start);
}

inline void print_u8_pages(uint32_t l1_addr, uint32_t width, uint32_t pages, uint32_t start = 0) {
    cradle::print_pages<uint8_t>(l1_addr, width, pages, start);
}

inline void print_u16_pages(uint32_t l1_addr, uint32_t width, uint32_t pages, uint32_t start = 0) {
    cradle::print_pages<uint16_t>(l1_addr, width, pages, start);
}

inline void print_u32_pages(uint32_t l1_addr, uint32_t width, uint32_t pages, uint32_t start = 0) {
    cradle::print_pages<uint32_t>(l1_addr, width, pages, start);
}

} // namespace tt::data_movement::common
