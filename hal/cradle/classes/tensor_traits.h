// Tensors as ends of a transfer: a page of an accessor, a shard, or a page that an iterator gave.
// One that lies in this core's L1 can be the local end too.
#pragma once

#include "api/tensor/tensor_accessor.h"
#include "cradle/classes/noc.h"

namespace cradle::classes {

template <AddressType type>
CRADLE_INLINE auto address_as(uint64_t noc_addr, const Noc &noc) {
    if constexpr (type == AddressType::LOCAL_L1) {
        ASSERT(noc.is_local_addr(noc_addr));
        return static_cast<uint32_t>(noc_addr);
    } else {
        return noc_addr;
    }
}

struct InPage {
    uint32_t page_id = 0;
    uint32_t offset_bytes = 0;
};

struct InShard {
    uint32_t shard_id = 0;
    uint32_t offset_bytes = 0;
};

template <typename Place>
struct TensorTraits : EitherEnd<TensorTraits<Place>, Place> {
    template <AddressType type>
    CRADLE_INLINE static auto address(const auto &tensor, const Noc &noc, const Place &place) {
        const auto [id, offset] = place;
        return address_as<type>(tensor.get_noc_addr(id, offset, noc.get_noc_id()), noc);
    }
};

template <typename DSpec>
struct Traits<TensorAccessor<DSpec>> : TensorTraits<InPage> {};
template <>
struct Traits<AbstractTensorAccessorWrapper> : TensorTraits<InPage> {};
template <typename Accessor>
struct Traits<PageView<Accessor>> : TensorTraits<InPage> {};
template <typename Accessor>
struct Traits<ShardView<Accessor>> : TensorTraits<InShard> {};

template <>
struct Traits<tensor_accessor::Page> : EitherEnd<Traits<tensor_accessor::Page>, Offset> {
    template <AddressType type>
    CRADLE_INLINE static auto address(const tensor_accessor::Page &page, const Noc &noc,
                                      const Offset &args) {
        return address_as<type>(page.noc_addr() + args.offset_bytes, noc);
    }
};

} // namespace cradle::classes
