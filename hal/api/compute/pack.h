// Packing: from DST to a buffer.
#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

CRADLE_INLINE void pack_init(uint32_t ocb, uint32_t /*call_line*/ = 0) {
    PACK(llk_pack_init(ocb));
}

// Unless `out_of_order`, the index is ignored, and tiles follow each other until the next push.
template <bool out_of_order = false>
CRADLE_INLINE void pack_tile(uint32_t idst, uint32_t ocb, uint32_t output_tile_index = 0) {
    PACK(llk_pack<DST_ACCUM_MODE, out_of_order>(idst, ocb, output_tile_index));
}

CRADLE_INLINE void pack_tile_block(uint32_t idst, uint32_t ocb, uint32_t ntiles) {
    PACK(llk_matmul_pack<DST_ACCUM_MODE>(idst, ocb, ntiles));
}

CRADLE_INLINE void pack_reconfig_l1_acc(uint32_t enable) {
    PACK(llk_pack_reconfig_l1_acc(enable));
}

CRADLE_INLINE void pack_relu_config(const ReluConfig &config) {
    PACK(llk_pack_relu_config(config));
}

// A row is 16 values, and a tile has 64.
CRADLE_INLINE void pack_rows_init(uint32_t num_rows) {
    PACK(llk_pack_rows_init(num_rows));
}

CRADLE_INLINE void pack_rows(uint32_t idst, uint32_t ocb, uint32_t output_index = 0) {
    PACK(llk_pack_rows(idst, ocb, output_index));
}

CRADLE_INLINE void pack_rows_uninit() {
    PACK(llk_pack_rows_uninit());
}

} // namespace ckernel
