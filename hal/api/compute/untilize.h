// Turning tiles into rows with the unpacker, whose mode stays until the uninit. Upstream has
// deprecated this in favour of pack_untilize.h.
#pragma once

#include "api/compute/common.h"

namespace ckernel {

CRADLE_INLINE void untilize_init(uint32_t icb, uint32_t /*call_line*/ = 0) {
    UNPACK(llk_unpack_untilize_init(icb));
    MATH(llk_math_eltwise_unary_datacopy_init<A2D, DST_ACCUM_MODE>(icb));
}

template <uint32_t block_ct_dim = 1>
CRADLE_INLINE void untilize_block(uint32_t icb, uint32_t full_ct_dim, uint32_t ocb) {
    UNPACK(llk_unpack_untilize(icb, full_ct_dim));
    for (uint32_t part = 0; part < full_ct_dim / block_ct_dim; part++) {
        acquire_dst();
        MATH(llk_math_eltwise_unary_datacopy_block<A2D, DST_ACCUM_MODE>(0, block_ct_dim, icb));
        pack_tile_block(0, ocb, block_ct_dim);
        release_dst();
    }
}

CRADLE_INLINE void untilize_uninit(uint32_t icb) {
    UNPACK(llk_unpack_untilize_uninit(icb));
}

} // namespace ckernel
