// The stages of a bitonic top-k, for compute_kernel_api.h. The values are in two tiles of DST, and
// their indices in the next two.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_NOT_BUILT_IN("the order of equal values in a sort") void cradle_stable_sort();

template <bool stable_sort>
CRADLE_INLINE void cradle_check_topk(uint32_t idst) {
    if constexpr (stable_sort)
        cradle_stable_sort();
    MATH(ASSERT(idst == 0)); // on a card, most columns are sorted in tile 0 whatever it is
}

CRADLE_SFPU_DEFINE_INIT(topk_tile_init, TOPK_SORT)

template <bool stable_sort = false>
CRADLE_INLINE void topk_local_sort(uint32_t idst, int idir, int end_phase, int start_phase = 0,
                                   int end_step = 0, int start_step = 0) {
    cradle_check_topk<stable_sort>(idst);
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(TOPK_SORT, APPROX, idir != 0), idst, end_phase,
                          start_phase, end_step, start_step));
}

template <bool idir = false, bool stable_sort = false>
CRADLE_INLINE void topk_merge(uint32_t idst, int m_iter, int k) {
    cradle_check_topk<stable_sort>(idst);
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(TOPK_MERGE, APPROX, idir), idst, m_iter, k));
}

template <bool stable_sort = false>
CRADLE_INLINE void topk_rebuild(uint32_t idst, bool idir, int m_iter, int k, int logk,
                                int skip_second) {
    cradle_check_topk<stable_sort>(idst);
    MATH(CRADLE_SFPU_POST(CRADLE_SFPU_OP(TOPK_REBUILD, APPROX, idir), idst, m_iter, k, logk,
                          skip_second));
}

} // namespace ckernel
