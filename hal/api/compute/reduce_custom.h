// The maxima of the rows of a block of tiles. With a trigger, the second half of the block is not
// unpacked until another thread has posted to semaphore::FPU_SFPU.
#pragma once

#include "api/compute/reduce.h"

namespace cradle {

inline uint32_t max_block_width = 1; // as the last init gave it

} // namespace cradle

namespace ckernel {

CRADLE_INLINE void reduce_block_max_row_init_runtime(uint32_t ocb, uint32_t block_ct_dim,
                                                     bool /*respect_trigger*/ = false) {
    cradle::max_block_width = block_ct_dim;
    reduce_init<PoolType::MAX, ReduceDim::REDUCE_ROW>(CRADLE_NO_BUFFER, CRADLE_NO_BUFFER, ocb);
}

CRADLE_INLINE void reduce_block_max_row_runtime(uint32_t icb, uint32_t icb_scaler, uint32_t first,
                                                uint32_t idst, bool respect_trigger = false) {
    for (uint32_t i = 0; i < cradle::max_block_width; i++) {
        if (respect_trigger && i == cradle::max_block_width / 2) {
            UNPACK(t6_semaphore_wait_on_zero(semaphore::FPU_SFPU));
        }
        reduce_tile<PoolType::MAX, ReduceDim::REDUCE_ROW>(icb, icb_scaler, first + i, 0, idst);
    }
}

CRADLE_INLINE void reduce_block_max_row_uninit_runtime(uint32_t icb, bool respect_trigger = false) {
    reduce_uninit(icb);
    if (respect_trigger) {
        UNPACK(t6_semaphore_get(semaphore::FPU_SFPU));
    }
}

// Until April 2026, the inits named no output buffer.
template <uint32_t block_ct_dim, bool /*respect_trigger*/ = false>
CRADLE_INLINE void reduce_block_max_row_init(uint32_t ocb = CRADLE_NO_BUFFER) {
    reduce_block_max_row_init_runtime(ocb, block_ct_dim);
}

template <uint32_t /*block_ct_dim*/, bool respect_trigger = false>
CRADLE_INLINE void reduce_block_max_row(uint32_t icb, uint32_t icb_scaler, uint32_t first,
                                        uint32_t idst) {
    reduce_block_max_row_runtime(icb, icb_scaler, first, idst, respect_trigger);
}

template <bool /*clear_fp32_accumulation*/ = false, bool respect_trigger = false>
CRADLE_INLINE void reduce_block_max_row_uninit(uint32_t icb) {
    reduce_block_max_row_uninit_runtime(icb, respect_trigger);
}

#ifdef ARCH_BLACKHOLE
template <uint32_t block_ct_dim, bool /*respect_trigger*/ = false>
CRADLE_INLINE void reduce_block_max_row_reinit_short(uint32_t ocb = CRADLE_NO_BUFFER) {
    reduce_block_max_row_init<block_ct_dim>(ocb);
}

CRADLE_INLINE void reduce_block_max_row_reinit_short_runtime(uint32_t ocb, uint32_t block_ct_dim,
                                                             bool /*respect_trigger*/ = false) {
    reduce_block_max_row_init_runtime(ocb, block_ct_dim);
}

template <uint32_t block_ct_dim, bool /*respect_trigger*/ = false>
CRADLE_INLINE void reduce_block_max_row_reinit_minimal(uint32_t ocb = CRADLE_NO_BUFFER) {
    reduce_block_max_row_init<block_ct_dim>(ocb);
}

CRADLE_INLINE void reduce_block_max_row_reinit_minimal_runtime(uint32_t ocb, uint32_t block_ct_dim,
                                                               bool /*respect_trigger*/ = false) {
    reduce_block_max_row_init_runtime(ocb, block_ct_dim);
}
#endif

} // namespace ckernel
