// A kernel as they were written in 2025.
#include "compute_kernel_api.h"
#include "compute_kernel_api/eltwise_binary.h"
#include "compute_kernel_api/matmul.h"
#include "compute_kernel_api/tile_move_copy.h"

static_assert(pack_dst_format[16] == static_cast<uint8_t>(DataFormat::Float16_b));
static_assert(DST_SYNC_MODE != DstSync::SyncFull && !DST_ACCUM_MODE);

namespace NAMESPACE {
void MAIN {
    binary_op_init_common(tt::CBIndex::c_0, tt::CBIndex::c_1, tt::CBIndex::c_16);
    MATH((llk_math_eltwise_binary_init<ELWSUB, BroadcastType::NONE, MATH_FIDELITY>()));
    PACK((llk_pack_relu_config(ReluType::ZERO_RELU)));
    cb_wait_front(0, 1);
    cb_wait_front(1, 1);
    cb_reserve_back(16, 1);
    acquire_dst();
    sub_tiles(0, 1, 0, 0, 0);
    mm_init_short(0, 1);
    matmul_tiles(0, 1, 0, 0, 0, false);
    pack_tile(0, 16);
    release_dst();
    cb_push_back(16, 1);
    cb_pop_front(0, 1);
    cb_pop_front(1, 1);
}
} // namespace NAMESPACE
