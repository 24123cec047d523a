// Transposing a tile that is in DST.
#pragma once

#include "api/compute/common.h"

namespace ckernel {

template <bool is_32bit = false, bool transpose_of_faces = true>
CRADLE_INLINE void transpose_wh_dest_init_short() {
    MATH(llk_math_transpose_dest_init<transpose_of_faces, is_32bit>());
}

template <bool is_32bit = false, bool transpose_of_faces = true>
CRADLE_INLINE void transpose_wh_dest(uint32_t idst) {
    UNPACK(llk_unpack_set_srcb_dummy_valid());
    MATH(llk_math_transpose_dest<transpose_of_faces, is_32bit>(idst));
}

} // namespace ckernel
