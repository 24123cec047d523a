// Includes the small headers, and asserts the values of their names.
// lint:
#include "api/alignment.h"
#include "api/debug/pause.h"
#include "api/numeric/bfloat16.h"
#include "api/numeric/float32.h"
#include "api/numeric/int32.h"
#include "api/tt-metalium/constants.hpp"
#include "ckernel_defs.h"
#include "debug/assert.h"
#include "debug/dprint.h"
#include "debug/dprint_tile.h"
#include "debug/waypoint.h"
#include "hw/inc/api/debug/dprint.h"
#include "tt_metal/tools/profiler/kernel_profiler.hpp"
#include <tt-metalium/buffer_types.hpp>
#include <tt-metalium/circular_buffer_constants.h>

using namespace tt::constants;
using namespace ckernel;

static_assert(TILE_HW == 1024 && FACE_HW == 256 && TILE_WIDTH == 32 && TILE_NUM_FACES == 4);
static_assert(BFLOAT8_B_TILE_HW == 1088 && BFLOAT4_B_TILE_HW == 576);
static_assert(tt::CBIndex::c_63 == 63 && tt::CB::c_out0 == 16 && tt::CB::c_intermed7 == 31);
static_assert(NUM_CIRCULAR_BUFFERS == 64 && VALID == 1 && INVALID == 0);
static_assert(int(tt::tt_metal::TensorMemoryLayout::BLOCK_SHARDED) == 4);
static_assert(int(DataFormat::Float16_b) == 5 && int(PoolType::MAX) == 2);
static_assert(int(ReduceDim::REDUCE_SCALAR) == 2);
static_assert(align(0, 48) == 0 && align(49, 48) == 96 && align_power_of_2(33, 32) == 64);
static_assert(is_power_of_2(1) && !is_power_of_2(0) && !is_power_of_2(6));

static_assert(bfloat16_greater(0x3F80, 0xBF80) && bfloat16_greater(0xBF80, NEG_INF_BFLOAT16));
static_assert(bfloat16_greater(0, 0x8000) && !bfloat16_greater(0x3F80, 0x3F80));
static_assert(bf16_to_fp32(0xBFC0) == -1.5F && FloatBits(0x1.0002p0F).low16 == 0x100);
static_assert(fp32_to_bf16(0x1.01p0F) == 0x3F80 && fp32_to_bf16(0x1.03p0F) == 0x3F82);
static_assert(fp32_to_bf16(0x1.018p0F) == 0x3F81 && fp32_to_bf16_truncate(0x1.018p0F) == 0x3F80);
static_assert(float32_greater(POS_INF_FLOAT32, 1) && float32_greater(0x80000001, 0x80000002));
static_assert(!float32_greater(0, 0x80000000) && !float32_greater(NAN_FLOAT32, 0));
static_assert(!float32_greater(0, 0xFFC00000) && int32_greater(-1, NEG_INF_INT32));

void kernel_main() {
    PAUSE();
}
