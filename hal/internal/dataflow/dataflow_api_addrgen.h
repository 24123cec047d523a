// The interleaved address generators. They differ only in how they learn the stride. Kernels build
// them with designated initialisers, so they stay aggregates, with upstream's fields first.
#pragma once

#include <type_traits>

#include "cradle/dataflow/interleaving.h"
#include "internal/dataflow/dataflow_cmd_bufs.h"
#include "tensix_types.h"

template <typename T>
inline constexpr bool has_get_noc_addr_v = requires(T pages, uint32_t number, uint8_t noc) {
    pages.get_noc_addr(number, number, noc);
};
template <typename T>
inline constexpr bool has_page_size_v = requires(T pages) {
    pages.page_size;
};
template <typename T>
inline constexpr bool has_get_aligned_page_size_v = requires(T pages) {
    pages.get_aligned_page_size();
};
template <typename T>
inline constexpr bool has_log_base_2_of_page_size_v = requires(T pages) {
    pages.log_base_2_of_page_size;
};
template <typename T>
inline constexpr bool has_required_addrgen_traits_v = has_get_noc_addr_v<T> &&
                                                      (has_get_aligned_page_size_v<T> ||
                                                       has_page_size_v<T> ||
                                                       has_log_base_2_of_page_size_v<T>);

// The bytes in `index` tiles. As upstream, it takes any format that it does not list for Bfp8.
template <uint32_t tile_hw = 1024>
CRADLE_INLINE constexpr uint32_t MUL_WITH_TILE_SIZE(uint format, uint index) {
    constexpr uint32_t exponents = tile_hw > 256 ? tile_hw / 16 : 16;
    switch (static_cast<DataFormat>(format & 0x1F)) {
    case DataFormat::Float32:
    case DataFormat::Int32:
    case DataFormat::UInt32:
        return index * tile_hw * 4;
    case DataFormat::Float16:
    case DataFormat::Float16_b:
    case DataFormat::UInt16:
        return index * tile_hw * 2;
    case DataFormat::UInt8:
        return index * tile_hw;
    case DataFormat::Bfp4:
    case DataFormat::Bfp4_b:
        return index * (tile_hw / 2 + exponents);
    case DataFormat::Bfp2:
    case DataFormat::Bfp2_b:
        return index * (tile_hw / 4 + exponents);
    default:
        return index * (tile_hw + exponents);
    }
}

template <bool DRAM>
struct InterleavedAddrGen {
    static constexpr bool is_dram = DRAM;
    uint32_t bank_base_address = 0;
    const uint32_t page_size = 0;
    const uint32_t aligned_page_size = cradle::page_stride<DRAM>(page_size);
    cradle::BoundedPages<DRAM> bounds{bank_base_address, aligned_page_size};

    CRADLE_INLINE uint32_t get_addr(uint32_t /*id*/, uint32_t bank_offset_index,
                                    uint32_t bank_index, uint32_t offset = 0) const {
        return cradle::address_in_bank<DRAM>(bank_index, bank_offset_index,
                                             bank_base_address + offset, aligned_page_size);
    }

    CRADLE_INLINE uint64_t get_noc_addr(uint32_t id, uint32_t offset = 0,
                                        uint8_t noc = noc_index) const {
        return bounds.address(id, bank_base_address, aligned_page_size, offset, noc);
    }
};

namespace cradle {

// Upstream has this twice, and kernels overload on the two names: `Fast` keeps them apart.
template <bool DRAM, bool Fast>
struct Pow2AddrGen {
    static constexpr bool is_dram = DRAM;
    static constexpr uint32_t log_base_2_of_allocator_alignment =
        interleaved_addr_gen::get_log_base2_of_allocator_alignment<DRAM>();
    uint32_t bank_base_address = 0;
    const uint32_t log_base_2_of_page_size = 0;
    const uint32_t aligned_log_base_2_of_page_size =
        log_base_2_of_page_size < log_base_2_of_allocator_alignment
            ? log_base_2_of_allocator_alignment
            : log_base_2_of_page_size;
    BoundedPages<DRAM> bounds{bank_base_address, stride()};

    CRADLE_INLINE constexpr uint32_t stride() const {
        return 1U << aligned_log_base_2_of_page_size;
    }

    CRADLE_INLINE uint32_t get_addr(uint32_t /*id*/, uint32_t bank_offset_index,
                                    uint32_t bank_index, uint32_t offset = 0) const {
        return address_in_bank<DRAM>(bank_index, bank_offset_index, bank_base_address + offset,
                                     stride());
    }

    CRADLE_INLINE uint64_t get_noc_addr(uint32_t id, uint32_t offset = 0,
                                        uint8_t noc = noc_index) const {
        return bounds.address(id, bank_base_address, stride(), offset, noc);
    }
};

} // namespace cradle

template <bool DRAM>
using InterleavedPow2AddrGen = cradle::Pow2AddrGen<DRAM, false>;
template <bool DRAM>
using InterleavedPow2AddrGenFast = cradle::Pow2AddrGen<DRAM, true>;

// The stride comes from the format; `page_size` is only how much a page call moves.
template <bool DRAM, uint32_t tile_hw = 1024>
struct InterleavedAddrGenFast {
    static constexpr bool is_dram = DRAM;
    uint32_t bank_base_address = 0;
    uint32_t page_size = 0;
    DataFormat data_format = {};
    cradle::BoundedPages<DRAM> bounds{bank_base_address, stride()};

    CRADLE_INLINE constexpr uint32_t stride() const {
        return MUL_WITH_TILE_SIZE<tile_hw>(static_cast<uint>(data_format), 1);
    }

    CRADLE_INLINE uint32_t get_addr(uint32_t /*id*/, uint32_t bank_offset_index,
                                    uint32_t bank_index, uint32_t offset = 0) const {
        return cradle::address_in_bank<DRAM>(bank_index, bank_offset_index,
                                             bank_base_address + offset, stride());
    }

    CRADLE_INLINE uint64_t get_noc_addr(uint32_t id, uint32_t offset = 0,
                                        uint8_t noc = noc_index) const {
        return bounds.address(id, bank_base_address, stride(), offset, noc);
    }
};

template <typename AddrGen>
requires has_get_noc_addr_v<AddrGen> CRADLE_INLINE uint64_t get_noc_addr(uint32_t id,
                                                                         const AddrGen &addrgen,
                                                                         uint32_t offset = 0,
                                                                         uint8_t noc = noc_index) {
    return addrgen.get_noc_addr(id, offset, noc);
}

// For kernels that spell out get_noc_addr<DRAM>(id, addrgen).
template <bool DRAM, typename AddrGen>
requires(AddrGen::is_dram == DRAM) CRADLE_INLINE uint64_t
    get_noc_addr(uint32_t id, const AddrGen &addrgen, uint32_t offset = 0,
                 uint8_t noc = noc_index) {
    return addrgen.get_noc_addr(id, offset, noc);
}

template <bool DRAM, bool is_size_pow2>
CRADLE_INLINE auto get_interleaved_addr_gen(uint32_t base_addr, uint32_t page_size,
                                            uint32_t log2_page_size) {
    if constexpr (is_size_pow2)
        return InterleavedPow2AddrGen<DRAM>{base_addr, log2_page_size};
    else
        return InterleavedAddrGen<DRAM>{base_addr, page_size};
}

// `size` is the logarithm if the size is a power of two.
template <bool DRAM, bool is_size_pow2>
CRADLE_INLINE auto get_interleaved_addr_gen(uint32_t base_addr, uint32_t size) {
    return get_interleaved_addr_gen<DRAM, is_size_pow2>(base_addr, size, size);
}

template <bool DRAM, uint32_t page_size>
CRADLE_INLINE auto get_interleaved_addr_gen(uint32_t base_addr) {
    if constexpr (is_power_of_2(page_size))
        return cradle::Pow2AddrGen<DRAM, page_size <= NOC_MAX_BURST_SIZE>{
            base_addr, uint32_t{__builtin_ctz(page_size)}};
    else
        return InterleavedAddrGen<DRAM>{base_addr, page_size};
}
