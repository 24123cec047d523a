// TensorAccessor for a sharded tensor: from a page or a shard to its bank and its NOC address.
//
// A page or shard past the tensor wraps round, so no table is overrun, and its address carries the
// tensor's mark (abi/port.h). Computing that address is harmless; a transfer that uses it faults.
#pragma once

#include "api/tensor/tensor_binding_token.h"
#include "internal/dataflow/dataflow_api_addrgen.h"
#include "internal/tensor/dspec.h"
#include "internal/tensor/page_ranges.h"

template <typename DSpecT>
class TensorAccessor {
    [[no_unique_address]] DSpecT spec_;

public:
    using DSpec = DSpecT;
    static constexpr bool is_dram = DSpec::is_dram;

    struct PageMapping {
        size_t bank_id;          // an index into dspec().packed_xy_coords()
        size_t bank_page_offset; // in pages
    };

    const uint32_t bank_base_address;
    const uint32_t page_size; // the stride, as given: it is not rounded

    template <size_t CTA, size_t CRTA>
    CRADLE_INLINE TensorAccessor(const TensorAccessorArgs<CTA, CRTA> &args, size_t address,
                                 uint32_t size = TensorAccessorArgs<CTA, CRTA>::AlignedPageSize)
        : spec_(args), bank_base_address(address), page_size(size) {}

    template <uint32_t CTA, uint32_t CRTA>
    CRADLE_INLINE TensorAccessor(tensor_accessor::TensorBindingToken<CTA, CRTA> token)
        : TensorAccessor(typename decltype(token)::located_args_t{}, token.address()) {}

    constexpr explicit TensorAccessor(const DSpec &dspec, size_t address, uint32_t size = 0)
        : spec_(dspec), bank_base_address(address), page_size(size) {}

    constexpr TensorAccessor(size_t address = 0, uint32_t size = 0) requires(DSpec::is_static)
        : bank_base_address(address), page_size(size) {}

    CRADLE_INLINE constexpr const DSpec &dspec() const { return spec_; }
    CRADLE_INLINE constexpr uint32_t get_aligned_page_size() const { return page_size; }
    CRADLE_INLINE constexpr uint32_t get_bank_base_address() const { return bank_base_address; }

    CRADLE_INLINE uint64_t get_noc_addr(uint32_t page_id, uint32_t offset = 0,
                                        uint8_t noc = noc_index) const {
        const uint32_t mark = wrap(page_id, spec_.tensor_volume());
        return address_of(locate(page_id), offset, noc, mark);
    }

    CRADLE_INLINE uint64_t get_noc_addr(const tensor_accessor::detail::Subscriptable auto &page,
                                        uint32_t offset = 0, uint8_t noc = noc_index) const {
        return get_noc_addr(flatten(spec_.tensor(), page), offset, noc);
    }

    CRADLE_INLINE uint64_t get_shard_noc_addr(uint32_t shard_id, uint32_t offset = 0,
                                              uint8_t noc = noc_index) const {
        const uint32_t mark = wrap(shard_id, spec_.num_shards());
        return address_of(locate_shard(shard_id), offset, noc, mark);
    }

    CRADLE_INLINE uint64_t
    get_shard_noc_addr(const tensor_accessor::detail::Subscriptable auto &shard,
                       uint32_t offset = 0, uint8_t noc = noc_index) const {
        const uint32_t shard_id = flatten(spec_.grid(), shard);
        cradle::require(shard_id == 0, CRADLE_SHARD_BY_COORDINATES, shard_id);
        return get_shard_noc_addr(shard_id, offset, noc);
    }

    CRADLE_INLINE PageMapping get_bank_and_offset(uint32_t page_id) const {
        return locate(page_id % spec_.tensor_volume());
    }

    CRADLE_INLINE PageMapping
    get_bank_and_offset(const tensor_accessor::detail::Subscriptable auto &page) const {
        return get_bank_and_offset(flatten(spec_.tensor(), page));
    }

    CRADLE_INLINE bool is_local_bank(uint32_t x, uint32_t y, uint8_t noc = noc_index) const {
        return x == my_x[noc] && y == my_y[noc];
    }

    CRADLE_INLINE bool is_local_addr(uint64_t noc_addr, uint8_t noc = noc_index) const {
        return is_local_bank(NOC_UNICAST_ADDR_X(noc_addr), NOC_UNICAST_ADDR_Y(noc_addr), noc);
    }

    CRADLE_INLINE bool is_local_page(uint32_t page_id, uint8_t noc = noc_index) const {
        return is_local(get_bank_and_offset(page_id), noc);
    }

    CRADLE_INLINE bool is_local_shard(uint32_t shard_id, uint8_t noc = noc_index) const {
        return is_local(locate_shard(shard_id), noc);
    }

    // In both ranges, an end of 0 means all that follows.
    CRADLE_INLINE tensor_accessor::Pages<TensorAccessor>
    pages(uint32_t start_page_id = 0, uint32_t end_page_id = 0, uint8_t noc = noc_index) const {
        return {{this, noc}, start_page_id, end_page_id ? end_page_id : spec_.tensor().volume};
    }

    CRADLE_INLINE tensor_accessor::ShardPages<TensorAccessor>
    shard_pages(uint32_t shard_id, uint32_t start_page_offset = 0, uint32_t end_page_offset = 0,
                uint8_t noc = noc_index) const {
        return {{*this, shard_id, noc},
                start_page_offset,
                end_page_offset ? end_page_offset : spec_.shard().volume};
    }

    // Those of this thread, which is the only one.
    CRADLE_INLINE auto strided_pages(uint8_t noc = noc_index) const { return pages(0, 0, noc); }
    CRADLE_INLINE tensor_accessor::StridedShardPages<TensorAccessor>
    strided_shard_pages(uint8_t noc = noc_index) const {
        return {this, noc};
    }

private:
    // Brings an index below `count`. Returns the tensor's mark if it was not, and otherwise 0.
    CRADLE_INLINE uint32_t wrap(uint32_t &index, uint32_t count) const {
        if (__builtin_expect(index < count, 1))
            return 0;
        index %= count;
        return cradle::tensor_extent(is_dram, bank_base_address, page_size).mark;
    }

    // Coordinates outside the box give an index past it.
    CRADLE_INLINE static uint32_t flatten(const auto &box, const auto &coordinates) {
        uint32_t index = 0;
        for (uint32_t i = 0; i < box.shape.size(); i++) {
            if (static_cast<uint32_t>(coordinates[i]) >= box.shape[i])
                return box.volume;
            index += coordinates[i] * box.strides[i];
        }
        return index;
    }

    CRADLE_INLINE PageMapping locate_shard(uint32_t shard_id) const {
        const uint32_t banks = spec_.num_banks();
        if (!spec_.shards_are_contiguous())
            return {shard_id % banks, shard_id / banks * spec_.shard_volume()};
        const uint32_t per_bank = (spec_.num_shards() + banks - 1) / banks;
        return {shard_id / per_bank % banks, shard_id % per_bank * spec_.shard_volume()};
    }

    CRADLE_INLINE PageMapping locate(uint32_t page_id) const {
        uint32_t shard_id = 0;
        uint32_t within_shard = 0;
        const auto add = [&](uint32_t i, uint32_t coordinate) __attribute__((always_inline)) {
            shard_id += coordinate / spec_.shard_shape()[i] * spec_.shard_grid_strides()[i];
            within_shard += coordinate % spec_.shard_shape()[i] * spec_.shard_strides()[i];
        };
        spec_.tensor().unflatten(page_id, add);
        const PageMapping shard = locate_shard(shard_id);
        return {shard.bank_id, shard.bank_page_offset + within_shard};
    }

    CRADLE_INLINE bool is_local(PageMapping page, uint8_t noc) const {
        const uint32_t xy = spec_.packed_xy_coords()[page.bank_id];
        return is_local_bank(xy >> 8, xy & 0xFF, noc);
    }

    CRADLE_INLINE uint64_t address_of(PageMapping page, uint32_t offset, uint8_t noc,
                                      uint32_t mark) const {
        const uint32_t xy = spec_.packed_xy_coords()[page.bank_id];
        const uint32_t address = bank_base_address + page.bank_page_offset * page_size + offset;
        return (is_dram ? get_noc_addr_from_bank_id<true>(xy >> 8, address, noc)
                        : ::get_noc_addr(xy >> 8, xy & 0xFF, address, noc)) |
               uint64_t{mark} << 32;
    }
};
