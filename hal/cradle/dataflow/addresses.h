// NOC addresses, built from coordinates or from a bank's number.
#pragma once

#include "cradle/logical_core.h"
#include "internal/dataflow/dataflow_api_common.h"
#include "risc_common.h"

// hal/runtime/support.cpp gives these their addresses.
extern uint8_t worker_logical_col_to_virtual_col[], worker_logical_row_to_virtual_row[];

struct coord_t {
    uint8_t x, y;
};

CRADLE_INLINE coord_t get_virtual_coord_from_worker_logical_coord(uint8_t x, uint8_t y) {
    return {worker_logical_col_to_virtual_col[x], worker_logical_row_to_virtual_row[y]};
}

CRADLE_INLINE bool is_l1_address(uint64_t addr) {
    return static_cast<uint32_t>(addr) < NOC_REG_SPACE_START_ADDR;
}

CRADLE_INLINE uint64_t get_noc_addr_helper(uint32_t noc_xy, uint32_t addr) {
    return uint64_t{noc_xy} << NOC_ADDR_COORD_SHIFT | addr;
}

// Takes NOC coordinates, not logical ones.
CRADLE_INLINE uint64_t get_noc_addr(uint32_t noc_x, uint32_t noc_y, uint32_t addr,
                                    uint8_t /*noc*/ = noc_index) {
    return NOC_XY_ADDR(noc_x, noc_y, addr);
}

// An address on this core.
CRADLE_INLINE uint64_t get_noc_addr(uint32_t addr, uint8_t noc = noc_index) {
    return NOC_XY_ADDR(my_x[noc], my_y[noc], addr);
}

// NOC1 runs the other way, so there the caller names the greater corner first.
CRADLE_INLINE uint64_t get_noc_multicast_addr(uint32_t noc_x_start, uint32_t noc_y_start,
                                              uint32_t noc_x_end, uint32_t noc_y_end, uint32_t addr,
                                              uint8_t /*noc*/ = noc_index) {
    return NOC_MULTICAST_ADDR(noc_x_start, noc_y_start, noc_x_end, noc_y_end, addr);
}

namespace interleaved_addr_gen {

template <bool DRAM>
inline constexpr uint32_t bank_count = DRAM ? NUM_DRAM_BANKS : NUM_L1_BANKS;

// How many pages come before page `id` in its bank.
template <bool DRAM>
CRADLE_INLINE uint32_t get_bank_offset_index(uint32_t id) {
    return id / bank_count<DRAM>;
}

template <bool DRAM>
CRADLE_INLINE uint32_t get_bank_index(uint32_t id, uint32_t bank_offset_index) {
    return id - bank_offset_index * bank_count<DRAM>;
}

template <bool DRAM>
CRADLE_INLINE uint32_t get_noc_xy(uint32_t bank_index, uint8_t noc = noc_index) {
    return DRAM ? dram_bank_to_noc_xy[noc][bank_index] : l1_bank_to_noc_xy[noc][bank_index];
}

template <bool DRAM>
CRADLE_INLINE uint32_t get_bank_offset(uint32_t bank_index) {
    return DRAM ? bank_to_dram_offset[bank_index] : 0;
}

template <bool DRAM>
CRADLE_INLINE constexpr uint32_t get_allocator_alignment() {
    return DRAM ? DRAM_ALIGNMENT : L1_ALIGNMENT;
}

template <bool DRAM>
CRADLE_INLINE constexpr uint32_t get_log_base2_of_allocator_alignment() {
    return DRAM ? LOG_BASE_2_OF_DRAM_ALIGNMENT : LOG_BASE_2_OF_L1_ALIGNMENT;
}

} // namespace interleaved_addr_gen

// A bank that the board lacks gets a tile that it lacks too, so that using the address is a fault.
template <bool DRAM>
CRADLE_INLINE uint64_t get_noc_addr_from_bank_id(uint32_t bank_id, uint32_t bank_address_offset,
                                                 uint8_t noc = noc_index) {
    if (bank_id >= interleaved_addr_gen::bank_count<DRAM>)
        return get_noc_addr_helper(CRADLE_TILE_MASK, bank_address_offset);
    return get_noc_addr_helper(interleaved_addr_gen::get_noc_xy<DRAM>(bank_id, noc),
                               bank_address_offset +
                                   interleaved_addr_gen::get_bank_offset<DRAM>(bank_id));
}

CRADLE_INLINE uint64_t get_system_memory_noc_addr(uint32_t /*id*/, uint32_t /*page_size*/,
                                                  uint32_t /*base_addr*/, uint32_t /*offset*/ = 0,
                                                  uint8_t /*noc*/ = noc_index) {
    cradle::refuse<"PCIe">();
}
