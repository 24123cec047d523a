// Stands for upstream's header. Its functions fill their tile, so a test can tell that they ran.
#pragma once

#include "ckernel_sfpu_marks.h"
#include "llk_math_eltwise_unary_sfpu_macros.h"
#include "llk_math_matmul_api.h"

inline void abs_tile(uint32_t idst) {
    SFPU_UNARY_CALL(DST_SYNC_MODE, DST_ACCUM_MODE, mark, (8, 2), idst, VectorMode::RC);
}

inline void tiled_prod_tile(uint32_t idst) {
    SFPU_UNARY_CALL(DST_SYNC_MODE, DST_ACCUM_MODE, mark, (8, 3), idst, VectorMode::RC);
}

inline void unclamped_exp_tile(uint32_t idst) {
    SFPU_UNARY_CALL(DST_SYNC_MODE, DST_ACCUM_MODE, calculate_exponential,
                    (true, false, false, 8, false), idst, VectorMode::RC);
}

inline void stepless_tile(uint32_t idst) {
    SFPU_UNARY_CALL_NO_TEMPLATE_ARGS(DST_SYNC_MODE, DST_ACCUM_MODE, mark_in_one_place, idst,
                                     VectorMode::RC);
}
