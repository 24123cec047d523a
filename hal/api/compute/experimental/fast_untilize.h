// Untilizing a band of any width on Blackhole. On Wormhole it is pack_untilize.h's, and must fit
// DST.
#pragma once

#include "api/compute/pack_untilize.h"

namespace ckernel {

#ifdef ARCH_BLACKHOLE
template <uint32_t full_ct_dim>
CRADLE_INLINE void fast_untilize_init(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    pack_untilize_init<1, full_ct_dim>(icb, ocb);
}

template <uint32_t full_ct_dim>
CRADLE_INLINE void fast_untilize_block(uint32_t icb, uint32_t ocb, uint32_t input_tile_index = 0,
                                       uint32_t output_tile_index = 0) {
    for (uint32_t first = 0; first < full_ct_dim; first += cradle::SMALLEST_SECTION) {
        acquire_dst();
        for (uint32_t i = 0; i < cradle::SMALLEST_SECTION && first + i < full_ct_dim; i++) {
            copy_tile(icb, input_tile_index + first + i, i);
            PACK(cradle::pack_untilized(i, ocb, output_tile_index, first + i, 1));
        }
        release_dst();
    }
}
#else
template <uint32_t full_ct_dim>
CRADLE_INLINE void fast_untilize_init(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    pack_untilize_init<full_ct_dim>(icb, ocb);
}

template <uint32_t full_ct_dim>
CRADLE_INLINE void fast_untilize_block(uint32_t icb, uint32_t ocb,
                                       uint32_t /*input_tile_index*/ = 0,
                                       uint32_t /*output_tile_index*/ = 0) {
    pack_untilize_block<full_ct_dim>(icb, 1, ocb);
}
#endif

template <uint32_t full_ct_dim>
CRADLE_INLINE void fast_untilize_init_skip_remap(uint32_t icb, uint32_t ocb,
                                                 uint32_t /*call_line*/ = 0) {
    fast_untilize_init<full_ct_dim>(icb, ocb);
}

template <uint32_t /*full_ct_dim*/>
CRADLE_INLINE void fast_untilize_uninit(uint32_t ocb) {
    pack_untilize_uninit(ocb);
}

} // namespace ckernel
