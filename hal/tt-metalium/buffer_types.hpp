// How the host describes a buffer. Kernels get these as compile-time arguments.
#pragma once

#include <cstdint>

namespace tt::tt_metal {

enum class BufferType { DRAM, L1, SYSTEM_MEMORY, L1_SMALL, TRACE };
enum class ShardOrientation { ROW_MAJOR, COL_MAJOR };
enum class ShardDistributionStrategy { ROUND_ROBIN_1D, GRID_2D };

// There is no layout 1.
enum class TensorMemoryLayout {
    INTERLEAVED,
    HEIGHT_SHARDED = 2,
    WIDTH_SHARDED,
    BLOCK_SHARDED,
    ND_SHARDED,
};

} // namespace tt::tt_metal
