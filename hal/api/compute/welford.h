// Welford's running mean and variance of each column. The mean goes to one tile of DST, and the
// variance or the sum of squared deviations to the next.
#pragma once

#include "api/compute/tile_move_copy.h"
#include "cradle/compute/sfpu.h"

namespace ckernel {

enum class WelfordInitMode : uint8_t { ClearStats, PreserveStats };

// The bits of 1 / (index + 1): from the kernel's table, unless that is empty.
template <std::size_t size>
CRADLE_INLINE uint32_t cradle_welford_reciprocal(uint32_t index,
                                                 const std::array<uint32_t, size> &reciprocals) {
    if constexpr (size > 0)
        return reciprocals[index];
    else
        return __builtin_bit_cast(uint32_t, 1.0F / static_cast<float>(index + 1));
}

CRADLE_SFPU_DEFINE_INIT(welford_clear, WELFORD_CLEAR)

template <WelfordInitMode mode = WelfordInitMode::ClearStats>
CRADLE_INLINE void welford_init() {
    MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(WELFORD_UPDATE, APPROX)));
    if constexpr (mode == WelfordInitMode::ClearStats)
        welford_clear();
}

CRADLE_INLINE void welford_reinit(uint32_t cb, uint32_t /*call_line*/ = 0) {
    copy_tile_init(cb);
}

template <std::size_t size>
CRADLE_INLINE void welford_update_rows(uint32_t idst, uint32_t start_idx, uint32_t start_row,
                                       uint32_t num_rows,
                                       const std::array<uint32_t, size> &reciprocals) {
    ASSERT(size == 0 || start_idx < size);
    ASSERT(start_row + num_rows <= TILE_HEIGHT);
    for (uint32_t i = 0; i < num_rows; i++) {
        MATH(CRADLE_SFPU_POST_INIT(CRADLE_SFPU_OP(WELFORD_RECIPROCAL, APPROX), start_row + i,
                                   cradle_welford_reciprocal(start_idx + i, reciprocals)));
    }
    CRADLE_SFPU(WELFORD_UPDATE, idst, start_row, num_rows);
}

template <std::size_t size>
CRADLE_INLINE void welford_update(uint32_t idst, uint32_t start_idx,
                                  const std::array<uint32_t, size> &reciprocals) {
    welford_update_rows(idst, start_idx, 0, TILE_HEIGHT, reciprocals);
}

CRADLE_INLINE void welford_save_state(uint32_t idst, uint32_t group = 0) {
    ASSERT(group < CRADLE_SFPU_WELFORD_GROUPS);
    CRADLE_SFPU(WELFORD_SAVE, idst, group);
}

CRADLE_INLINE void welford_restore_state(uint32_t idst, uint32_t group = 0) {
    ASSERT(group < CRADLE_SFPU_WELFORD_GROUPS);
    CRADLE_SFPU(WELFORD_RESTORE, idst, group);
}

template <std::size_t size>
CRADLE_INLINE void welford_finalize_to_row(uint32_t idst, uint32_t scale_idx,
                                           const std::array<uint32_t, size> &reciprocals) {
    ASSERT(size == 0 || scale_idx < size);
    CRADLE_SFPU(WELFORD_TO_ROW, idst, cradle_welford_reciprocal(scale_idx, reciprocals));
}

template <std::size_t size>
CRADLE_INLINE void welford_finalize_to_face(uint32_t idst, uint32_t group, uint32_t scale_idx,
                                            const std::array<uint32_t, size> &reciprocals) {
    ASSERT(size == 0 || scale_idx < size);
    ASSERT(group < CRADLE_SFPU_WELFORD_GROUPS);
    CRADLE_SFPU(WELFORD_TO_FACE, idst, group, cradle_welford_reciprocal(scale_idx, reciprocals));
}

template <std::size_t size>
CRADLE_INLINE void welford_finalize_to_face(uint32_t idst, uint32_t scale_idx,
                                            const std::array<uint32_t, size> &reciprocals) {
    welford_finalize_to_face(idst, 0, scale_idx, reciprocals);
}

} // namespace ckernel
