// matmul.h's blocks, which the card runs here without its macro-instructions.
#pragma once

#include "api/compute/matmul.h"

namespace ckernel {

CRADLE_INLINE void mm_no_mop_init_short(uint32_t in0, uint32_t in1, bool transpose = false,
                                        uint32_t ct_dim = 1, uint32_t rt_dim = 1,
                                        uint32_t kt_dim = 1) {
    matmul_block_init(in0, in1, transpose, ct_dim, rt_dim, kt_dim);
}

CRADLE_INLINE void mm_no_mop_reinit_short(uint32_t in0, uint32_t in1, bool transpose = false,
                                          uint32_t ct_dim = 1, uint32_t rt_dim = 1,
                                          uint32_t kt_dim = 1) {
    matmul_block_init(in0, in1, transpose, ct_dim, rt_dim, kt_dim);
}

CRADLE_INLINE void matmul_block_no_mop(uint32_t in0, uint32_t in1, uint32_t itile0, uint32_t itile1,
                                       uint32_t idst, bool transpose, uint32_t ct_dim,
                                       uint32_t rt_dim, uint32_t kt_dim) {
    matmul_block(in0, in1, itile0, itile1, idst, transpose, ct_dim, rt_dim, kt_dim);
}

} // namespace ckernel
