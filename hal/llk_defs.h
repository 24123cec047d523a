// The compute library's names that data-movement kernels use, to prepare a reduction's inputs.
#pragma once

#include "tensix_types.h"

namespace ckernel {

enum PoolType { SUM, AVG, MAX, MIN };
enum ReduceDim { REDUCE_ROW, REDUCE_COL, REDUCE_SCALAR };
enum BroadcastType { NONE, COL, ROW, SCALAR };
enum DstSync { SyncHalf, SyncFull };

} // namespace ckernel
