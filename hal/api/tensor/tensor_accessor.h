// TensorAccessor turns page ids into NOC addresses, however the tensor is laid out:
//
//     constexpr auto args = TensorAccessorArgs<0>();
//     const auto tensor = TensorAccessor(args, get_arg_val<uint32_t>(0));
//     noc_async_read_page(page_id, tensor, get_write_ptr(cb));
//
// Here are the interleaved accessor, the choice between it and the sharded one, and the helpers
// that work on either.
#pragma once

#include "api/kernel_thread_globals.h"
#include "internal/tensor/sharded_accessor.h"

template <typename DSpecT>
requires(DSpecT::is_interleaved) class TensorAccessor<DSpecT>
    : public InterleavedAddrGen<DSpecT::is_dram> {
public:
    using DSpec = DSpecT;

    CRADLE_INLINE explicit TensorAccessor(const DSpec &, uint32_t address, uint32_t size = 0)
        : InterleavedAddrGen<DSpec::is_dram>{.bank_base_address = address, .page_size = size} {}

    template <size_t CTA, size_t CRTA>
    CRADLE_INLINE TensorAccessor(const TensorAccessorArgs<CTA, CRTA> &, uint32_t address,
                                 uint32_t size)
        : TensorAccessor(DSpec{}, address, size) {}

    template <size_t CTA, size_t CRTA>
    CRADLE_INLINE TensorAccessor(const TensorAccessorArgs<CTA, CRTA> &args, uint32_t address)
        : TensorAccessor(DSpec{}, address, args.get_aligned_page_size()) {}

    template <uint32_t CTA, uint32_t CRTA>
    CRADLE_INLINE TensorAccessor(tensor_accessor::TensorBindingToken<CTA, CRTA> token)
        : TensorAccessor(typename decltype(token)::located_args_t{}, token.address()) {}

    CRADLE_INLINE TensorAccessor(tensor_accessor::NullTensorBindingToken token)
        : TensorAccessor(DSpec{}, token.address()) {}

    // The size as it was given. Only the stride between pages is rounded up.
    CRADLE_INLINE uint32_t get_aligned_page_size() const { return this->page_size; }
    CRADLE_INLINE uint32_t get_bank_base_address() const { return this->bank_base_address; }

    CRADLE_INLINE tensor_accessor::Pages<TensorAccessor>
    pages(uint32_t start_page_id, uint32_t end_page_id, uint8_t noc = noc_index) const {
        return {{this, noc}, start_page_id, end_page_id};
    }

    // Those of this thread, which is the only one.
    CRADLE_INLINE auto strided_pages(uint32_t total_pages, uint8_t noc = noc_index) const {
        return pages(0, total_pages, noc);
    }

    // These may be named in a branch that `if constexpr` discards, but only shards are local.
    bool is_local_bank(uint32_t, uint32_t, uint8_t = 0) const { return needs_shards<bool>(); }
    bool is_local_addr(uint64_t, uint8_t = 0) const { return needs_shards<bool>(); }
    bool is_local_page(uint32_t, uint8_t = 0) const { return needs_shards<bool>(); }
    bool is_local_shard(uint32_t, uint8_t = 0) const { return needs_shards<bool>(); }
    tensor_accessor::Pages<TensorAccessor> shard_pages(uint32_t, uint32_t = 0, uint32_t = 0,
                                                       uint8_t = 0) const {
        return needs_shards<tensor_accessor::Pages<TensorAccessor>>();
    }

private:
    template <typename Result>
    static Result needs_shards() {
        static_assert(!DSpec::is_interleaved,
                      "TensorAccessor: this call needs a sharded tensor, not an interleaved one");
        return {};
    }
};

namespace tensor_accessor::detail {

template <size_t First, size_t... I>
auto shape_at(std::index_sequence<I...>)
    -> ArrayStaticWrapperU32<compile_time_field<true, First + I>()...>;

template <size_t First, size_t... I>
auto coords_at(std::index_sequence<I...>)
    -> ArrayStaticWrapperU16<uint16_t(compile_time_field<true, First + I / 2>() >> I % 2 * 16)...>;

template <bool AtRunTime, size_t First, size_t Rank>
using ShapeAt = std::conditional_t<AtRunTime, ArrayDynamicWrapper,
                                   decltype(shape_at<First>(
                                       std::make_index_sequence < AtRunTime ? 0 : Rank > ()))>;

template <bool AtRunTime, size_t First, size_t Banks>
using CoordsAt = std::conditional_t<AtRunTime, ArrayDynamicWrapper,
                                    decltype(coords_at<First>(
                                        std::make_index_sequence < AtRunTime ? 0 : Banks > ()))>;

// The DistributionSpec that a TensorAccessorArgs describes.
template <typename Args>
using SpecOf = std::conditional_t<
    Args::is_sharded,
    DistributionSpec<
        Args::RankCT, Args::NumBanksCT,
        ShapeAt<Args::tensor_shape_is_crta, Args::TensorShapeCTAOffset, Args::RankCT>,
        ShapeAt<Args::shard_shape_is_crta, Args::ShardShapeCTAOffset, Args::RankCT>,
        CoordsAt<Args::bank_coords_is_crta, Args::BankCoordsCTAOffset, Args::NumBanksCT>, false,
        Args::is_dram, Args::is_shard_contiguous>,
    InterleavedSpec<Args::is_dram>>;

} // namespace tensor_accessor::detail

template <size_t CTA, size_t CRTA>
TensorAccessor(const TensorAccessorArgs<CTA, CRTA> &, size_t, uint32_t = 0)
    -> TensorAccessor<tensor_accessor::detail::SpecOf<TensorAccessorArgs<CTA, CRTA>>>;

template <uint32_t CTA, uint32_t CRTA>
TensorAccessor(tensor_accessor::TensorBindingToken<CTA, CRTA>)
    -> TensorAccessor<tensor_accessor::detail::SpecOf<
        typename tensor_accessor::TensorBindingToken<CTA, CRTA>::located_args_t>>;

TensorAccessor(tensor_accessor::NullTensorBindingToken)
    ->TensorAccessor<tensor_accessor::InterleavedSpec<true>>;

// An accessor for each tensor of a sequence of bindings.
template <typename... Tokens>
CRADLE_INLINE auto make_tensor_accessors(const std::tuple<Tokens...> &) {
    return std::make_tuple(TensorAccessor(Tokens{})...);
}

// An accessor for each of `args`. Their addresses are consecutive runtime arguments.
template <typename... Args>
CRADLE_INLINE auto make_tensor_accessor_tuple(const std::tuple<Args...> &args,
                                              uint32_t first_address_arg) {
    const auto make = [&]<size_t... I>(std::index_sequence<I...>) {
        return std::make_tuple(
            TensorAccessor(std::get<I>(args), get_arg_val<uint32_t>(first_address_arg + I))...);
    };
    return make(std::index_sequence_for<Args...>());
}

// Refers to an accessor of any type, so that several can be picked by an index at run time.
class AbstractTensorAccessorWrapper {
public:
    AbstractTensorAccessorWrapper() = default;

    template <typename Accessor>
    AbstractTensorAccessorWrapper(const Accessor &accessor)
        : accessor_(&accessor), address_of_(address_of<Accessor>) {}

    uint64_t get_noc_addr(uint32_t page_id, uint32_t offset = 0, uint8_t noc = noc_index) const {
        return address_of_(accessor_, page_id, offset, noc);
    }

private:
    const void *accessor_ = nullptr;
    uint64_t (*address_of_)(const void *, uint32_t, uint32_t, uint8_t) = nullptr;

    template <typename Accessor>
    static uint64_t address_of(const void *accessor, uint32_t page, uint32_t offset, uint8_t noc) {
        return static_cast<const Accessor *>(accessor)->get_noc_addr(page, offset, noc);
    }
};

template <typename... Accessors>
auto make_abstract_tensor_accessor_wrappers(const std::tuple<Accessors...> &accessors) {
    using Wrappers = std::array<AbstractTensorAccessorWrapper, sizeof...(Accessors)>;
    return std::apply([](const auto &...each) { return Wrappers{each...}; }, accessors);
}

// For the class API: an accessor whose ids count pages, and one whose ids count shards.
template <typename Accessor>
struct PageView {
    const Accessor &accessor;

    explicit PageView(const Accessor &viewed) : accessor(viewed) {}

    CRADLE_INLINE uint64_t get_noc_addr(uint32_t page_id, uint32_t offset, uint8_t noc) const {
        return accessor.get_noc_addr(page_id, offset, noc);
    }
};

template <typename Accessor>
struct ShardView {
    const Accessor &accessor;

    explicit ShardView(const Accessor &viewed) : accessor(viewed) {}

    CRADLE_INLINE uint64_t get_noc_addr(uint32_t shard_id, uint32_t offset, uint8_t noc) const {
        return accessor.get_shard_noc_addr(shard_id, offset, noc);
    }
    CRADLE_INLINE bool is_local_shard(uint32_t shard_id, uint8_t noc) const {
        return accessor.is_local_shard(shard_id, noc);
    }
};
