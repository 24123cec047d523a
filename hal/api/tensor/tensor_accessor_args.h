// TensorAccessorArgs finds a tensor's description among a kernel's arguments.
//
// The compile-time words are the configuration, the aligned page size and, for a sharded tensor,
// the rank, the bank count, the tensor's shape, the shard's shape and the banks' coordinates, two
// to a word. A field that the configuration marks moves to the common runtime arguments (CRTA),
// where the order is the same.
#pragma once

#include <tuple>
#include <utility>

#include "api/compile_time_args.h"
#include "cradle/dataflow/arguments.h"
#include "hostdevcommon/tensor_accessor/arg_config.hpp"

namespace tensor_accessor {

inline constexpr size_t UNKNOWN = SIZE_MAX;

namespace detail {

// A field that is not there reads as 0.
template <bool Present, size_t Index>
constexpr uint32_t compile_time_field() {
    if constexpr (Present)
        return get_compile_time_arg_val(Index);
    else
        return 0;
}

template <bool Present>
CRADLE_INLINE constexpr uint32_t *runtime_field(uint32_t first, uint32_t words) {
    if constexpr (Present) {
        // By way of the last word, which checks that all were given.
        return reinterpret_cast<uint32_t *>(get_common_arg_addr(first + words - 1)) - (words - 1);
    } else {
        return nullptr;
    }
}

} // namespace detail
} // namespace tensor_accessor

template <size_t CTA_OFFSET, size_t CRTA_OFFSET = tensor_accessor::UNKNOWN>
class TensorAccessorArgs {
    using Config = tensor_accessor::ArgConfig;

    template <bool Present, size_t Index>
    static constexpr uint32_t field = tensor_accessor::detail::compile_time_field<Present, Index>();

public:
    static constexpr tensor_accessor::ArgsConfig args_config{uint8_t(field<true, CTA_OFFSET>)};
    static constexpr bool is_sharded = args_config.test(Config::Sharded);
    static constexpr bool is_dram = args_config.test(Config::IsDram);
    static constexpr bool page_size_is_crta = args_config.test(Config::RuntimePageSize);
    static constexpr bool rank_is_crta = args_config.test(Config::RuntimeRank);
    static constexpr bool num_banks_is_crta = args_config.test(Config::RuntimeNumBanks);
    static constexpr bool tensor_shape_is_crta = args_config.test(Config::RuntimeTensorShape);
    static constexpr bool shard_shape_is_crta = args_config.test(Config::RuntimeShardShape);
    static constexpr bool bank_coords_is_crta = args_config.test(Config::RuntimeBankCoords);

    static constexpr uint32_t AlignedPageSizeCTAOffset = CTA_OFFSET + 1;
    static constexpr uint32_t RankCTAOffset = AlignedPageSizeCTAOffset + !page_size_is_crta;
    static constexpr uint32_t NumBanksCTAOffset = RankCTAOffset + !rank_is_crta;

    static constexpr uint32_t AlignedPageSize = field<!page_size_is_crta, AlignedPageSizeCTAOffset>;
    static constexpr uint32_t RankCT = field < is_sharded && !rank_is_crta, RankCTAOffset > ;
    static constexpr uint32_t NumBanksRawCT = field < is_sharded && !num_banks_is_crta,
                              NumBanksCTAOffset > ;
    static constexpr uint32_t NumBanksCT = tensor_accessor::unpack_num_banks(NumBanksRawCT);
    static constexpr uint32_t PhysicalNumBanksCT = (NumBanksCT + 1) / 2;
    static constexpr bool is_shard_contiguous =
        tensor_accessor::unpack_is_shard_contiguous(NumBanksRawCT);

    static constexpr uint32_t TensorShapeCTAOffset = NumBanksCTAOffset + !num_banks_is_crta;
    static constexpr uint32_t ShardShapeCTAOffset =
        TensorShapeCTAOffset + !tensor_shape_is_crta * RankCT;
    static constexpr uint32_t BankCoordsCTAOffset =
        ShardShapeCTAOffset + !shard_shape_is_crta * RankCT;
    static constexpr uint32_t NumArgsCT =
        (is_sharded ? BankCoordsCTAOffset + !bank_coords_is_crta * PhysicalNumBanksCT
                    : RankCTAOffset) -
        CTA_OFFSET;

    static_assert(!is_sharded ||
                      (rank_is_crta ? tensor_shape_is_crta && shard_shape_is_crta : RankCT > 0),
                  "TensorAccessorArgs: a sharded tensor needs a rank, or both shapes at run time. "
                  "Do the tensor's words start at this offset?");
    static_assert(!is_sharded || (num_banks_is_crta ? bank_coords_is_crta : NumBanksCT > 0),
                  "TensorAccessorArgs: a sharded tensor needs a bank count, or its banks at run "
                  "time. Do the tensor's words start at this offset?");
    static_assert(!is_sharded || !page_size_is_crta,
                  "TensorAccessorArgs: a sharded tensor's page size cannot come at run time. "
                  "Do the tensor's words start at this offset?");

    constexpr TensorAccessorArgs() = default;
    constexpr explicit TensorAccessorArgs(uint32_t crta_offset) : crta_offset_(crta_offset) {
        static_assert(CRTA_OFFSET == tensor_accessor::UNKNOWN,
                      "TensorAccessorArgs: the offset is already given as a template argument");
    }

    static constexpr uint32_t num_compile_time_args() { return NumArgsCT; }
    static constexpr uint32_t next_compile_time_args_offset() { return CTA_OFFSET + NumArgsCT; }

    static constexpr uint32_t get_aligned_page_size() requires(!page_size_is_crta) {
        return AlignedPageSize;
    }
    CRADLE_INLINE uint32_t get_aligned_page_size() const requires(page_size_is_crta) {
        return *runtime<true>(crta_offset());
    }

    CRADLE_INLINE constexpr uint32_t get_rank() const {
        return rank_is_crta ? *runtime<true>(rank_crta_offset()) : RankCT;
    }
    CRADLE_INLINE constexpr uint32_t get_num_banks() const {
        return tensor_accessor::unpack_num_banks(bank_word());
    }
    CRADLE_INLINE constexpr uint32_t get_physical_num_banks() const {
        return (get_num_banks() + 1) / 2;
    }
    CRADLE_INLINE constexpr bool resolve_shard_contiguous() const {
        return tensor_accessor::unpack_is_shard_contiguous(bank_word());
    }

    // Where each field is, or would be, among the common runtime arguments.
    CRADLE_INLINE constexpr uint32_t crta_offset() const {
        return CRTA_OFFSET == tensor_accessor::UNKNOWN ? crta_offset_ : CRTA_OFFSET;
    }
    CRADLE_INLINE constexpr uint32_t rank_crta_offset() const { return crta_offset(); }
    CRADLE_INLINE constexpr uint32_t num_banks_crta_offset() const {
        return rank_crta_offset() + rank_is_crta;
    }
    CRADLE_INLINE constexpr uint32_t tensor_shape_crta_offset() const {
        return num_banks_crta_offset() + num_banks_is_crta;
    }
    CRADLE_INLINE constexpr uint32_t shard_shape_crta_offset() const {
        return tensor_shape_crta_offset() + tensor_shape_is_crta * get_rank();
    }
    CRADLE_INLINE constexpr uint32_t bank_coords_crta_offset() const {
        return shard_shape_crta_offset() + shard_shape_is_crta * get_rank();
    }
    CRADLE_INLINE constexpr uint32_t next_common_runtime_args_offset() const {
        return is_sharded
                   ? bank_coords_crta_offset() + bank_coords_is_crta * get_physical_num_banks()
                   : crta_offset() + page_size_is_crta;
    }
    CRADLE_INLINE constexpr uint32_t num_common_runtime_args() const {
        return next_common_runtime_args_offset() - crta_offset();
    }

    // The arrays that come at run time; null for one that does not.
    CRADLE_INLINE constexpr uint32_t *runtime_tensor_shape() const {
        return runtime<tensor_shape_is_crta>(tensor_shape_crta_offset(), get_rank());
    }
    CRADLE_INLINE constexpr uint32_t *runtime_shard_shape() const {
        return runtime<shard_shape_is_crta>(shard_shape_crta_offset(), get_rank());
    }
    CRADLE_INLINE constexpr uint16_t *runtime_bank_coords() const {
        if constexpr (bank_coords_is_crta)
            return reinterpret_cast<uint16_t *>(
                runtime<true>(bank_coords_crta_offset(), get_physical_num_banks()));
        else
            return nullptr;
    }

private:
    uint32_t crta_offset_ = 0;

    template <bool Present>
    CRADLE_INLINE static constexpr uint32_t *runtime(uint32_t first, uint32_t words = 1) {
        return tensor_accessor::detail::runtime_field<Present>(first, words);
    }

    CRADLE_INLINE constexpr uint32_t bank_word() const {
        return num_banks_is_crta ? *runtime<true>(num_banks_crta_offset()) : NumBanksRawCT;
    }
};

// The arguments of NUM_TENSORS tensors whose words follow one another.
template <uint32_t NUM_TENSORS, uint32_t CTA_OFFSET, typename... Earlier>
constexpr auto make_tensor_accessor_args_tuple() {
    if constexpr (NUM_TENSORS == 0) {
        return std::tuple<Earlier...>{};
    } else {
        using Args = TensorAccessorArgs<CTA_OFFSET>;
        return make_tensor_accessor_args_tuple<
            NUM_TENSORS - 1, Args::next_compile_time_args_offset(), Earlier..., Args>();
    }
}
