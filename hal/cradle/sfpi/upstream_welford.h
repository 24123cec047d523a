// What upstream's calls for Welford's algorithm take from its library: see header.gcc.
#pragma once

#include "sfpi.h"

#if __has_include("sfpu/ckernel_sfpu_welfords.h")
#include "sfpu/ckernel_sfpu_welfords.h"

CRADLE_INLINE void _llk_math_welfords_sfpu_init_() {
    cradle::start_sfpu<SfpuType::unused>();
    _program_welfords_replay_buffer_();
}

template <bool is_32_bit>
CRADLE_INLINE void _llk_math_welfords_sfpu_reinit_(uint32_t /*faces*/, uint32_t /*format*/) {
    llk_math_eltwise_unary_datacopy_init<ckernel::A2D, is_32_bit>(CRADLE_NO_BUFFER);
}

CRADLE_INLINE void _llk_math_welfords_sfpu_params_(auto &&function, uint32_t dst_index,
                                                   auto &&...arguments) {
    cradle::on_faces(function, dst_index, CRADLE_SFPU_FIRST_FACE, arguments...);
}

#endif
