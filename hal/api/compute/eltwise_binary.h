// Sums, differences and products of two tiles. A product is added to what DST holds; the others
// replace it, unless their init says `acc_to_dest`.
#pragma once

#include "api/compute/common.h"

namespace cradle {

template <ckernel::EltwiseBinaryType type, ckernel::BroadcastType broadcast>
CRADLE_INLINE void binary_tiles(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1,
                                uint32_t idst, uint32_t row = 0) {
    UNPACK(llk_unpack_AB<broadcast>(icb0, icb1, itile0, itile1, row));
    MATH(llk_math_eltwise_binary<type, broadcast, DST_ACCUM_MODE>(idst));
}

} // namespace cradle

namespace ckernel {

// It sets no maths operation, so add_tiles_init() or the like must follow.
CRADLE_INLINE void binary_op_init_common(uint32_t icb0, uint32_t icb1, uint32_t ocb,
                                         uint32_t /*call_line*/ = 0) {
    cradle::start_up(icb0, icb1, ocb);
    UNPACK(llk_unpack_AB_init(icb0, icb1));
}

template <bool with_unpack, EltwiseBinaryType type>
CRADLE_INLINE void binary_tiles_init(uint32_t icb0, uint32_t icb1, bool acc_to_dest = false,
                                     uint32_t /*call_line*/ = 0) {
    MATH(llk_math_eltwise_binary_init<type, BroadcastType::NONE, MATH_FIDELITY>(icb0, icb1,
                                                                                acc_to_dest));
    if constexpr (with_unpack) {
        UNPACK(llk_unpack_AB_init(icb0, icb1));
    }
}

CRADLE_INLINE void add_tiles_init(uint32_t icb0, uint32_t icb1, bool acc_to_dest = false,
                                  uint32_t /*call_line*/ = 0) {
    binary_tiles_init<true, ELWADD>(icb0, icb1, acc_to_dest);
}

CRADLE_INLINE void add_tiles(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1,
                             uint32_t idst) {
    cradle::binary_tiles<ELWADD, BroadcastType::NONE>(icb0, icb1, itile0, itile1, idst);
}

CRADLE_INLINE void sub_tiles_init(uint32_t icb0, uint32_t icb1, bool acc_to_dest = false,
                                  uint32_t /*call_line*/ = 0) {
    binary_tiles_init<true, ELWSUB>(icb0, icb1, acc_to_dest);
}

CRADLE_INLINE void sub_tiles(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1,
                             uint32_t idst) {
    cradle::binary_tiles<ELWSUB, BroadcastType::NONE>(icb0, icb1, itile0, itile1, idst);
}

CRADLE_INLINE void mul_tiles_init(uint32_t icb0, uint32_t icb1, bool acc_to_dest = true,
                                  uint32_t /*call_line*/ = 0) {
    binary_tiles_init<true, ELWMUL>(icb0, icb1, acc_to_dest);
}

CRADLE_INLINE void mul_tiles(uint32_t icb0, uint32_t icb1, uint32_t itile0, uint32_t itile1,
                             uint32_t idst) {
    cradle::binary_tiles<ELWMUL, BroadcastType::NONE>(icb0, icb1, itile0, itile1, idst);
}

// One operand is the tile in DST, which the result replaces.
template <EltwiseBinaryType type = ELWADD,
          EltwiseBinaryReuseDestType reuse = EltwiseBinaryReuseDestType::NONE>
CRADLE_INLINE void binary_dest_reuse_tiles_init(uint32_t icb, uint32_t /*call_line*/ = 0) {
    UNPACK(llk_unpack_A_init<BroadcastType::NONE, true, reuse>(false, false, icb));
    MATH(llk_math_eltwise_binary_init<type, BroadcastType::NONE, MATH_FIDELITY, reuse>(icb, icb));
}

template <EltwiseBinaryType type = ELWADD,
          EltwiseBinaryReuseDestType reuse = EltwiseBinaryReuseDestType::NONE>
CRADLE_INLINE void binary_dest_reuse_tiles(uint32_t icb, uint32_t itile, uint32_t idst) {
    UNPACK(llk_unpack_A<BroadcastType::NONE, true, reuse>(icb, itile));
    MATH(llk_math_eltwise_binary<type, BroadcastType::NONE, DST_ACCUM_MODE, MATH_FIDELITY, reuse>(
        idst));
}

} // namespace ckernel
