// Arithmetic between a tile of DST and another's first column or row.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

template <BroadcastType dimension>
consteval uint32_t cradle_broadcast_op() {
    static_assert(dimension == BroadcastType::COL || dimension == BroadcastType::ROW);
    return cradle::sfpu_op(dimension == BroadcastType::COL ? CRADLE_SFPU_BROADCAST_COLUMN
                                                           : CRADLE_SFPU_BROADCAST_ROW,
                           APPROX);
}

template <BroadcastType dimension>
CRADLE_INLINE void sfpu_bcast_init() {
    MATH(CRADLE_SFPU_POST_INIT(cradle_broadcast_op<dimension>()));
}

template <BroadcastType dimension, EltwiseBinaryType type>
CRADLE_INLINE void sfpu_bcast(uint32_t idst, uint32_t idst_vector) {
    static_assert(type == ELWADD || type == ELWSUB || type == ELWMUL);
    MATH(CRADLE_SFPU_POST(cradle_broadcast_op<dimension>(), idst_vector, idst,
                          type == ELWADD   ? CRADLE_SFPU_PLUS
                          : type == ELWSUB ? CRADLE_SFPU_MINUS
                                           : CRADLE_SFPU_TIMES));
}

CRADLE_SFPU_DEFINE_INIT(sfpu_bcast_col_init, BROADCAST_COLUMN)
CRADLE_SFPU_DEFINE_INIT(sfpu_bcast_row_init, BROADCAST_ROW)

#define CRADLE_DEFINE_BROADCAST(call, dimension, type)                                             \
    CRADLE_INLINE void call##_init() {                                                             \
        sfpu_bcast_init<BroadcastType::dimension>();                                               \
    }                                                                                              \
    CRADLE_INLINE void call(uint32_t idst, uint32_t idst_vector) {                                 \
        sfpu_bcast<BroadcastType::dimension, type>(idst, idst_vector);                             \
    }

CRADLE_DEFINE_BROADCAST(sfpu_add_bcast_col, COL, ELWADD)
CRADLE_DEFINE_BROADCAST(sfpu_sub_bcast_col, COL, ELWSUB)
CRADLE_DEFINE_BROADCAST(sfpu_mul_bcast_col, COL, ELWMUL)
CRADLE_DEFINE_BROADCAST(sfpu_add_bcast_row, ROW, ELWADD)
CRADLE_DEFINE_BROADCAST(sfpu_sub_bcast_row, ROW, ELWSUB)
CRADLE_DEFINE_BROADCAST(sfpu_mul_bcast_row, ROW, ELWMUL)

#undef CRADLE_DEFINE_BROADCAST

} // namespace ckernel
