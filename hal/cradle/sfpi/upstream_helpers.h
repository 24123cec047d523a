// Upstream's API headers bring in its SFPU functions, so custom code calls those without including
// them. These are the ones that it is known to call.
#pragma once

#include "sfpi.h"

// Until April 2026, each function had an llk_* call, and the library's half of it came unasked.
#if __has_include("llk_math_eltwise_unary_sfpu_sigmoid.h")
namespace ckernel::sfpu {
using enum InstrModLoadStore;
}

#include "sfpu/ckernel_sfpu_binary.h"
#include "sfpu/ckernel_sfpu_gelu.h"
#include "sfpu/ckernel_sfpu_recip.h"
#include "sfpu/ckernel_sfpu_rsqrt.h"
#include "sfpu/ckernel_sfpu_sqrt.h"

#include "ckernel_sfpu_binop_with_unary.h"
#include "ckernel_sfpu_sigmoid.h"

template <bool approximate, bool is_32_bit, int vectors = 8>
CRADLE_INLINE void llk_math_eltwise_unary_sfpu_sigmoid(uint32_t dst_index,
                                                       int faces = CRADLE_SFPU_ALL_FACES) {
    cradle::on_faces(sfpu::calculate_sigmoid<approximate, is_32_bit, vectors>, dst_index, faces);
}

template <bool approximate, int operation>
CRADLE_INLINE void
llk_math_eltwise_unary_sfpu_binop_with_scalar(uint32_t dst_index, uint32_t scalar,
                                              int faces = CRADLE_SFPU_ALL_FACES) {
    cradle::on_faces(sfpu::calculate_binop_with_scalar<approximate, operation, 8>, dst_index, faces,
                     scalar);
}
#endif

#if __has_include("sfpu/ckernel_sfpu_converter.h")
#include "sfpu/ckernel_sfpu_converter.h"
#endif

#if __has_include("ckernel_sfpu_exp.h")
#include "ckernel_sfpu_abs.h"
#include "ckernel_sfpu_binary.h"
#include "ckernel_sfpu_exp.h"
#include "ckernel_sfpu_gelu.h"
#include "ckernel_sfpu_log.h"
#include "ckernel_sfpu_recip.h"
#include "ckernel_sfpu_rsqrt.h"
#include "ckernel_sfpu_sigmoid.h"
#include "ckernel_sfpu_silu.h"
#include "ckernel_sfpu_softplus.h"
#include "ckernel_sfpu_sqrt.h"
#include "ckernel_sfpu_tanh.h"
#endif
