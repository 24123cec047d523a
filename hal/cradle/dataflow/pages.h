// Whole pages and shards, read and written through a TensorAccessor or an address generator.
#pragma once

#include "api/tensor/tensor_accessor.h"
#include "cradle/dataflow/reads.h"
#include "cradle/dataflow/writes.h"
#include "internal/dataflow/dataflow_api_addrgen.h"

namespace cradle {

template <typename AddrGen>
CRADLE_INLINE uint32_t page_bytes(const AddrGen &addrgen) {
    static_assert(has_required_addrgen_traits_v<AddrGen>,
                  "a page call needs get_noc_addr() and a page size");
    if constexpr (has_get_aligned_page_size_v<AddrGen>)
        return addrgen.get_aligned_page_size();
    else if constexpr (has_page_size_v<AddrGen>)
        return addrgen.page_size;
    else
        return 1U << addrgen.log_base_2_of_page_size;
}

template <typename DSpec>
CRADLE_INLINE uint32_t shard_bytes(const TensorAccessor<DSpec> &accessor) {
    return accessor.get_aligned_page_size() * accessor.dspec().shard_volume();
}

// The generators for which upstream has the tile calls, and the page calls that name the memory.
template <bool DRAM>
void has_tile_calls(const InterleavedAddrGen<DRAM> &);
template <bool DRAM, uint32_t tile_hw>
void has_tile_calls(const InterleavedAddrGenFast<DRAM, tile_hw> &);
template <typename DSpec>
void has_tile_calls(const TensorAccessor<DSpec> &);
template <bool DRAM>
void has_page_calls(const InterleavedAddrGen<DRAM> &);
template <bool DRAM>
void has_page_calls(const InterleavedPow2AddrGenFast<DRAM> &);

} // namespace cradle

// Reads a whole page's worth, even from an offset.
template <typename AddrGen, bool enable_noc_tracing = true>
CRADLE_INLINE void noc_async_read_page(uint32_t id, const AddrGen &addrgen,
                                       uint32_t dst_local_l1_addr, uint32_t offset = 0,
                                       uint8_t noc = noc_index) {
    noc_async_read(addrgen.get_noc_addr(id, offset, noc), dst_local_l1_addr,
                   cradle::page_bytes(addrgen), noc);
}

// A size of 0 means the whole page.
template <typename AddrGen, bool enable_noc_tracing = true, bool posted = false>
CRADLE_INLINE void noc_async_write_page(uint32_t id, const AddrGen &addrgen,
                                        uint32_t src_local_l1_addr, uint32_t size = 0,
                                        uint32_t offset = 0, uint8_t noc = noc_index) {
    noc_async_write<NOC_MAX_BURST_SIZE + 1, false, posted>(
        src_local_l1_addr, addrgen.get_noc_addr(id, offset, noc),
        size != 0 ? size : cradle::page_bytes(addrgen), noc);
}

template <typename AddrGen>
CRADLE_INLINE void noc_async_read_tile(uint32_t id, const AddrGen &addrgen,
                                       uint32_t dst_local_l1_addr, uint32_t offset = 0,
                                       uint8_t noc = noc_index) {
    static_assert(
        requires { cradle::has_tile_calls(addrgen); },
        "upstream has no tile call for this generator: use noc_async_read_page()");
    noc_async_read_page<AddrGen, false>(id, addrgen, dst_local_l1_addr, offset, noc);
}

template <typename AddrGen>
CRADLE_INLINE void noc_async_write_tile(uint32_t id, const AddrGen &addrgen,
                                        uint32_t src_local_l1_addr, uint8_t noc = noc_index) {
    static_assert(
        requires { cradle::has_tile_calls(addrgen); },
        "upstream has no tile call for this generator: use noc_async_write_page()");
    noc_async_write_page<AddrGen, false>(id, addrgen, src_local_l1_addr, 0, 0, noc);
}

// For kernels that spell out the memory, as in noc_async_read_tile<DRAM>(id, addrgen, address).
#define CRADLE_NO_SUCH_FORM                                                                        \
    "upstream takes no such template argument with this generator: leave it out"

template <bool DRAM>
CRADLE_INLINE void noc_async_read_page(uint32_t id, const auto &addrgen, const auto &...rest) {
    static_assert(
        requires { cradle::has_page_calls<DRAM>(addrgen); }, CRADLE_NO_SUCH_FORM);
    noc_async_read_page(id, addrgen, rest...);
}

template <bool DRAM>
CRADLE_INLINE void noc_async_write_page(uint32_t id, const auto &addrgen, const auto &...rest) {
    static_assert(
        requires { cradle::has_page_calls<DRAM>(addrgen); }, CRADLE_NO_SUCH_FORM);
    noc_async_write_page(id, addrgen, rest...);
}

template <bool DRAM>
CRADLE_INLINE void noc_async_read_tile(uint32_t id, const auto &addrgen, const auto &...rest) {
    static_assert(
        requires { cradle::has_tile_calls<DRAM>(addrgen); }, CRADLE_NO_SUCH_FORM);
    noc_async_read_tile(id, addrgen, rest...);
}

template <bool DRAM>
CRADLE_INLINE void noc_async_write_tile(uint32_t id, const auto &addrgen, const auto &...rest) {
    static_assert(
        requires { cradle::has_tile_calls<DRAM>(addrgen); }, CRADLE_NO_SUCH_FORM);
    noc_async_write_tile(id, addrgen, rest...);
}

#undef CRADLE_NO_SUCH_FORM

template <typename DSpec>
CRADLE_INLINE void noc_async_read_shard(uint32_t shard_id, const TensorAccessor<DSpec> &s,
                                        uint32_t dst_local_l1_addr, uint8_t noc = noc_index) {
    noc_async_read(s.get_shard_noc_addr(shard_id, 0, noc), dst_local_l1_addr,
                   cradle::shard_bytes(s), noc);
}

template <typename DSpec, bool posted = false>
CRADLE_INLINE void noc_async_write_shard(uint32_t shard_id, const TensorAccessor<DSpec> &s,
                                         uint32_t src_local_l1_addr, uint8_t noc = noc_index) {
    noc_async_write<NOC_MAX_BURST_SIZE + 1, false, posted>(
        src_local_l1_addr, s.get_shard_noc_addr(shard_id, 0, noc), cradle::shard_bytes(s), noc);
}
