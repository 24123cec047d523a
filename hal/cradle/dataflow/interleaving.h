// Where the pages of an interleaved tensor lie: dealt out to the banks in turn, a stride apart
// within each. All the address generators come down to this.
#pragma once

#include "api/alignment.h"
#include "cradle/dataflow/addresses.h"

namespace cradle {

template <bool DRAM>
CRADLE_INLINE constexpr uint32_t page_stride(uint32_t page_size) {
    return align_power_of_2(page_size, interleaved_addr_gen::get_allocator_alignment<DRAM>());
}

template <bool DRAM>
CRADLE_INLINE uint32_t address_in_bank(uint32_t bank, uint32_t row, uint32_t start,
                                       uint32_t stride) {
    return start + row * stride + interleaved_addr_gen::get_bank_offset<DRAM>(bank);
}

template <bool DRAM>
CRADLE_INLINE uint64_t interleaved_address(uint32_t id, uint32_t start, uint32_t stride,
                                           uint8_t noc) {
    constexpr uint32_t banks = interleaved_addr_gen::bank_count<DRAM>;
    return get_noc_addr_helper(interleaved_addr_gen::get_noc_xy<DRAM>(id % banks, noc),
                               address_in_bank<DRAM>(id % banks, id / banks, start, stride));
}

// Gives a generator's addresses, and marks those past its tensor. It asks the engine for the
// tensor's extent once, when built; the compiler drops the question if no address is ever made.
template <bool DRAM>
class BoundedPages {
public:
    CRADLE_INLINE constexpr BoundedPages(uint32_t base, uint32_t stride) {
        if (!__builtin_is_constant_evaluated()) {
            known_base = base;
            known_stride = stride;
            known_extent = tensor_extent(DRAM, base, stride);
        }
    }

    // Kernels may assign to a generator's fields, and then the first answer no longer holds. Where
    // they do not, the comparison folds away.
    CRADLE_INLINE uint64_t address(uint32_t id, uint32_t base, uint32_t stride, uint32_t offset,
                                   uint8_t noc) const {
        const bool known = base == known_base && stride == known_stride;
        const Extent extent = known ? known_extent : tensor_extent(DRAM, base, stride);
        const uint64_t page = interleaved_address<DRAM>(id, base + offset, stride, noc);
        const bool past = id / interleaved_addr_gen::bank_count<DRAM> >= extent.pages_per_bank;
        return page | uint64_t{past ? extent.mark : 0} << 32;
    }

private:
    uint32_t known_base = 0;
    uint32_t known_stride = 0;
    // Never changed. But GCC 12 keeps a const object on the stack unless it has a mutable member.
    mutable Extent known_extent = {UINT32_MAX, 0};
};

} // namespace cradle

CRADLE_INLINE uint64_t get_dram_noc_addr(uint32_t id, uint32_t page_size,
                                         uint32_t bank_base_address, uint32_t offset = 0,
                                         uint8_t noc = noc_index) {
    return cradle::interleaved_address<true>(id, bank_base_address + offset,
                                             cradle::page_stride<true>(page_size), noc);
}

CRADLE_INLINE uint64_t get_l1_noc_addr(uint32_t id, uint32_t page_size, uint32_t bank_base_address,
                                       uint32_t offset = 0, uint8_t noc = noc_index) {
    const uint32_t bank = id % NUM_L1_BANKS;
    cradle::require(bank >= NUM_DRAM_BANKS || bank_to_dram_offset[bank] == 0,
                    CRADLE_L1_PAGE_MISPLACED, id);
    return cradle::interleaved_address<false>(id, bank_base_address + offset,
                                              cradle::page_stride<false>(page_size), noc);
}
