// DistributionSpec: how a tensor's pages are cut into shards, and the shards dealt out to banks.
//
// What the compiler knows is part of the type and takes no room; an object holds only the rest.
#pragma once

#include "internal/tensor/arrays.h"

namespace tensor_accessor {
namespace detail {

// Takes the place of a member whose value is part of the type. Members of one type could not share
// an address, hence the number.
template <int Number>
struct Absent {
    constexpr Absent(const auto &...) {}
};

template <typename Shape>
inline constexpr Box<Shape::size> static_box(Shape::size, Shape::elements);

template <typename TensorShape, typename ShardShape>
inline constexpr auto static_grid = static_box<TensorShape>.covered_by(static_box<ShardShape>);

} // namespace detail

// A RankCT or NumBanksCT of 0 is given at run time.
template <uint32_t RankCT = 0, uint32_t NumBanksCT = 0,
          typename TensorShapeWrapper = ArrayDynamicWrapper,
          typename ShardShapeWrapper = ArrayDynamicWrapper,
          typename BankCoordsWrapper = ArrayDynamicWrapper, bool IsInterleaved = false,
          bool IsDram = false, bool IsShardContiguous = false>
class DistributionSpec {
public:
    static constexpr uint32_t rank_ct = RankCT;
    static constexpr uint32_t num_banks_ct = NumBanksCT;
    static constexpr bool has_static_rank = RankCT != 0;
    static constexpr bool has_static_num_banks = NumBanksCT != 0;
    static constexpr bool tensor_shape_static = has_static_rank && TensorShapeWrapper::is_static;
    static constexpr bool shard_shape_static = has_static_rank && ShardShapeWrapper::is_static;
    static constexpr bool bank_coords_static = has_static_num_banks && BankCoordsWrapper::is_static;
    static constexpr bool shapes_static = tensor_shape_static && shard_shape_static;
    static constexpr bool is_static = shapes_static && bank_coords_static;
    static constexpr bool is_interleaved = IsInterleaved;
    static constexpr bool is_dram = IsDram;

    using Shape =
        std::conditional_t<has_static_rank, std::array<uint32_t, RankCT>, detail::Span<uint32_t>>;
    using Dimensions = typename detail::Box<RankCT>::Dimensions;
    using BankCoords = std::conditional_t<has_static_num_banks, std::array<uint16_t, NumBanksCT>,
                                          detail::Span<uint16_t>>;

    constexpr DistributionSpec() requires(is_static) = default;

    // Each of these constructors ignores whatever the type already says.
    constexpr DistributionSpec(const Shape &tensor_shape, const Shape &shard_shape = {},
                               const BankCoords &bank_coords = {})
        : tensor_(tensor_shape.size(), tensor_shape), shard_(tensor_shape.size(), shard_shape),
          grid_(make_grid()), coords_(bank_coords) {}

    constexpr DistributionSpec(uint32_t rank, uint32_t num_banks = 0,
                               const uint32_t *tensor_shape = nullptr,
                               const uint32_t *shard_shape = nullptr,
                               uint16_t *bank_coords = nullptr, bool contiguous = IsShardContiguous)
        : tensor_(rank, tensor_shape), shard_(rank, shard_shape), grid_(make_grid()),
          coords_(make_coords(bank_coords, num_banks)), contiguous_(contiguous) {}

    template <typename Args>
    requires requires { Args::args_config; }
    CRADLE_INLINE constexpr DistributionSpec(const Args &args)
        : DistributionSpec(args.get_rank(), args.get_num_banks(), args.runtime_tensor_shape(),
                           args.runtime_shard_shape(), args.runtime_bank_coords(),
                           args.resolve_shard_contiguous()) {}

    CRADLE_INLINE constexpr const auto &tensor() const {
        if constexpr (tensor_shape_static)
            return detail::static_box<TensorShapeWrapper>;
        else
            return tensor_;
    }

    CRADLE_INLINE constexpr const auto &shard() const {
        if constexpr (shard_shape_static)
            return detail::static_box<ShardShapeWrapper>;
        else
            return shard_;
    }

    CRADLE_INLINE constexpr const auto &grid() const {
        if constexpr (shapes_static)
            return detail::static_grid<TensorShapeWrapper, ShardShapeWrapper>;
        else
            return grid_;
    }

    // For each bank, x << 8 | y. In DRAM, x is the bank's id.
    CRADLE_INLINE constexpr const auto &packed_xy_coords() const {
        if constexpr (bank_coords_static)
            return BankCoordsWrapper::elements;
        else
            return coords_;
    }

    // Whether a bank holds consecutive shards. Otherwise shards go round the banks.
    CRADLE_INLINE constexpr bool shards_are_contiguous() const {
        if constexpr (has_static_num_banks)
            return IsShardContiguous;
        else
            return contiguous_;
    }

    CRADLE_INLINE constexpr uint32_t rank() const { return tensor().shape.size(); }
    CRADLE_INLINE constexpr uint32_t num_banks() const { return packed_xy_coords().size(); }
    CRADLE_INLINE constexpr uint32_t num_shards() const { return grid().volume; }
    CRADLE_INLINE constexpr size_t tensor_volume() const { return tensor().volume; }
    CRADLE_INLINE constexpr size_t shard_volume() const { return shard().volume; }
    CRADLE_INLINE constexpr const auto &tensor_shape() const { return tensor().shape; }
    CRADLE_INLINE constexpr const auto &tensor_strides() const { return tensor().strides; }
    CRADLE_INLINE constexpr const auto &shard_shape() const { return shard().shape; }
    CRADLE_INLINE constexpr const auto &shard_strides() const { return shard().strides; }
    CRADLE_INLINE constexpr const auto &shard_grid() const { return grid().shape; }
    CRADLE_INLINE constexpr const auto &shard_grid_strides() const { return grid().strides; }

private:
    template <bool IsStatic, typename T, int Number>
    using Unless = std::conditional_t<IsStatic, detail::Absent<Number>, T>;

    [[no_unique_address]] Unless<tensor_shape_static, detail::Box<RankCT>, 0> tensor_;
    [[no_unique_address]] Unless<shard_shape_static, detail::Box<RankCT>, 1> shard_;
    [[no_unique_address]] Unless<shapes_static, detail::Box<RankCT>, 2> grid_;
    [[no_unique_address]] Unless<bank_coords_static, BankCoords, 3> coords_;
    [[no_unique_address]] Unless<has_static_num_banks, bool, 4> contiguous_{IsShardContiguous};

    constexpr decltype(grid_) make_grid() const {
        if constexpr (shapes_static)
            return {};
        else
            return tensor().covered_by(shard());
    }

    static constexpr decltype(coords_) make_coords(uint16_t *coords, uint32_t count) {
        if constexpr (bank_coords_static) {
            return {};
        } else if constexpr (has_static_num_banks) {
            BankCoords copy{};
            for (uint32_t i = 0; i < NumBanksCT; i++)
                copy[i] = coords[i];
            return copy;
        } else {
            return {coords, count};
        }
    }
};

// An interleaved tensor has nothing to describe but its kind of memory.
template <uint32_t RankCT, uint32_t NumBanksCT, typename TensorShape, typename ShardShape,
          typename BankCoords, bool IsDram>
class DistributionSpec<RankCT, NumBanksCT, TensorShape, ShardShape, BankCoords, true, IsDram> {
public:
    static constexpr bool has_static_rank = false;
    static constexpr bool has_static_num_banks = false;
    static constexpr bool tensor_shape_static = false;
    static constexpr bool shard_shape_static = false;
    static constexpr bool bank_coords_static = false;
    static constexpr bool shapes_static = false;
    static constexpr bool is_static = false;
    static constexpr bool is_interleaved = true;
    static constexpr bool is_dram = IsDram;
};

template <bool IsDram>
using InterleavedSpec = DistributionSpec<0, 0, ArrayStaticWrapperU32<>, ArrayStaticWrapperU32<>,
                                         ArrayStaticWrapperU16<>, true, IsDram>;

template <bool IsDram>
constexpr InterleavedSpec<IsDram> make_interleaved_dspec() {
    return {};
}

} // namespace tensor_accessor
