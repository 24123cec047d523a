// Broadcasts: the first row, column or value of a tile stands for all of it. Where there are two
// operands, it is the second.
#pragma once

#include "api/compute/eltwise_binary.h"

namespace cradle {

template <ckernel::EltwiseBinaryType type, ckernel::BroadcastType dim>
CRADLE_INLINE void broadcast_init(uint32_t icb0, uint32_t icb1) {
    UNPACK(llk_unpack_AB_init<dim>(icb0, icb1));
    MATH(llk_math_eltwise_binary_init<type, dim, MATH_FIDELITY>(icb0, icb1));
}

} // namespace cradle

namespace ckernel {

template <EltwiseBinaryType type, BroadcastType dim>
CRADLE_INLINE void init_bcast(uint32_t icb0, uint32_t icb1, uint32_t ocb,
                              uint32_t /*call_line*/ = 0) {
    cradle::start_up(icb0, icb1, ocb);
    cradle::broadcast_init<type, dim>(icb0, icb1);
}

template <EltwiseBinaryType type, BroadcastType dim>
CRADLE_INLINE void any_tiles_bcast(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1,
                                   uint32_t idst, uint32_t bcast_row_idx = 0) {
    cradle::binary_tiles<type, dim>(icb0, icb1, itile0, itile1, idst, bcast_row_idx);
}

// One operator's calls. Upstream names the init for a scalar in two ways.
#define CRADLE_BROADCASTS(name, type, scalar_init)                                                 \
    template <BroadcastType dim>                                                                   \
    CRADLE_INLINE void name##_tiles_bcast(uint32_t icb0, uint32_t icb1, uint32_t itile0,           \
                                          uint32_t itile1, uint32_t idst,                          \
                                          uint32_t bcast_row_idx = 0) {                            \
        any_tiles_bcast<type, dim>(icb0, icb1, itile0, itile1, idst, bcast_row_idx);               \
    }                                                                                              \
    CRADLE_BROADCAST(name##_tiles_bcast_rows, name##_bcast_rows_init_short, type,                  \
                     BroadcastType::ROW)                                                           \
    CRADLE_BROADCAST(name##_tiles_bcast_cols, name##_bcast_cols_init_short, type,                  \
                     BroadcastType::COL)                                                           \
    CRADLE_BROADCAST(name##_tiles_bcast_scalar, scalar_init, type, BroadcastType::SCALAR)

#define CRADLE_BROADCAST(call, init, type, dim)                                                    \
    CRADLE_INLINE void init(uint32_t icb0, uint32_t icb1, uint32_t /*call_line*/ = 0) {            \
        cradle::broadcast_init<type, dim>(icb0, icb1);                                             \
    }                                                                                              \
    CRADLE_INLINE void call(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1,        \
                            uint32_t idst, uint32_t bcast_row_idx = 0) {                           \
        any_tiles_bcast<type, dim>(icb0, icb1, itile0, itile1, idst, bcast_row_idx);               \
    }

CRADLE_BROADCASTS(add, ELWADD, add_bcast_scalar_init_short)
CRADLE_BROADCASTS(sub, ELWSUB, sub_tiles_bcast_scalar_init_short)
CRADLE_BROADCASTS(mul, ELWMUL, mul_tiles_bcast_scalar_init_short)

#undef CRADLE_BROADCAST
#undef CRADLE_BROADCASTS

template <BroadcastType dim>
CRADLE_INLINE void unary_bcast_init(uint32_t icb, uint32_t ocb, uint32_t /*call_line*/ = 0) {
    cradle::start_up(icb, icb, ocb);
    UNPACK(llk_unpack_A_init<dim>(false, false, icb));
    MATH(llk_math_eltwise_unary_datacopy_init<B2D, DST_ACCUM_MODE, dim>(icb));
}

template <BroadcastType dim>
CRADLE_INLINE void unary_bcast(uint32_t icb, uint32_t itile, uint32_t idst) {
    UNPACK(llk_unpack_A<dim>(icb, itile));
    MATH(llk_math_eltwise_unary_datacopy<B2D, DST_ACCUM_MODE, dim>(idst, icb));
}

template <BroadcastType>
CRADLE_INLINE void unary_bcast_uninit(uint32_t /*icb*/) {}

template <BroadcastType old_dim, BroadcastType dim>
CRADLE_INLINE void reconfigure_unary_bcast(uint32_t old_icb, uint32_t icb, uint32_t old_ocb,
                                           uint32_t ocb) {
    pack_reconfig_data_format(old_ocb, ocb);
    if (unpack_src_format[old_icb] != unpack_src_format[icb] ||
        unpack_dst_format[old_icb] != unpack_dst_format[icb]) {
        UNPACK(llk_unpack_hw_configure(icb));
    } else if (old_dim == dim) {
        return;
    }
    UNPACK(llk_unpack_A_init<dim>(false, false, icb));
    MATH(llk_math_eltwise_unary_datacopy_init<B2D, DST_ACCUM_MODE, dim>(icb));
}

} // namespace ckernel
