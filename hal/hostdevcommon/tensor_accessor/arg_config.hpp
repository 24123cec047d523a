// The first of a tensor's argument words: where it lives, and which fields come at run time.
#pragma once

#include <cstdint>

#include "hostdevcommon/flags.hpp"

namespace tensor_accessor {

enum class ArgConfig : uint8_t {
    None = 0,
    Sharded = 1,
    IsDram = 2,
    RuntimeRank = 4,
    RuntimeNumBanks = 8,
    RuntimeTensorShape = 16,
    RuntimeShardShape = 32,
    RuntimeBankCoords = 64,
    RuntimePageSize = 128,
    Runtime = 124, // every field of a sharded tensor
};

using ArgsConfig = Flags<ArgConfig>;

constexpr ArgsConfig operator|(ArgConfig flag, ArgsConfig flags) {
    return flags | flag;
}

// The top bit of the bank count says that each bank holds consecutive shards.
constexpr bool unpack_is_shard_contiguous(uint32_t word) {
    return word >> 31;
}

constexpr uint32_t unpack_num_banks(uint32_t word) {
    return word & INT32_MAX;
}

} // namespace tensor_accessor
