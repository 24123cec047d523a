// Turns the compute library's template arguments into the fields of abi/commands.h.
#pragma once

#include "ckernel_defs.h"
#include "cradle/compute/command.h"
#include "cradle/refusal.h"

namespace cradle {

// In tiles: half of 32-bit DST.
inline constexpr uint32_t SMALLEST_SECTION = 4;

using Reuse = ckernel::EltwiseBinaryReuseDestType;
using Broadcast = ckernel::BroadcastType;

static_assert(static_cast<int>(Broadcast::COL) == CRADLE_COLUMN &&
              static_cast<int>(Broadcast::ROW) == CRADLE_ROW &&
              static_cast<int>(Reuse::DEST_TO_SRCB) == CRADLE_DST_TO_SRC_B);

CRADLE_INLINE constexpr uint32_t operation(cradle_family family, Broadcast along = Broadcast::NONE,
                                           Reuse reuse = Reuse::NONE) {
    return (family | static_cast<uint32_t>(along) << CRADLE_ALONG_SHIFT |
            static_cast<uint32_t>(reuse) << CRADLE_REUSE_SHIFT)
           << CRADLE_OPERATION_SHIFT;
}

// A number that is too large stays too large.
CRADLE_INLINE constexpr uint32_t field(uint32_t number) {
    return number < CRADLE_FIELD_MASK ? number : uint32_t{CRADLE_FIELD_MASK};
}

CRADLE_INLINE constexpr uint32_t block(uint32_t columns, uint32_t rows = 1) {
    return field(columns) << CRADLE_COLUMNS_SHIFT | field(rows) << CRADLE_ROWS_SHIFT;
}

CRADLE_INLINE constexpr uint32_t shape(uint32_t face_r_dim, uint32_t num_faces) {
    return (num_faces > 2 ? 2 * face_r_dim : face_r_dim) << CRADLE_HEIGHT_SHIFT |
           (num_faces > 1 ? ckernel::TILE_C_DIM : ckernel::FACE_C_DIM);
}

CRADLE_INLINE constexpr cradle_along along(ckernel::ReduceDim dim) {
    return dim == ckernel::ReduceDim::REDUCE_ROW   ? CRADLE_ROW
           : dim == ckernel::ReduceDim::REDUCE_COL ? CRADLE_COLUMN
                                                   : CRADLE_SCALAR;
}

template <ckernel::PoolType pool, ckernel::ReduceDim dim>
CRADLE_INLINE constexpr uint32_t reduction() {
    static_assert(pool != ckernel::PoolType::MIN,
                  "the matrix unit has no minimum: negate, and take the max");
    return operation(pool == ckernel::PoolType::MAX ? CRADLE_MAX : CRADLE_SUM,
                     static_cast<Broadcast>(along(dim)));
}

template <ckernel::EltwiseBinaryType type, ckernel::BroadcastType broadcast, Reuse reuse>
CRADLE_INLINE constexpr uint32_t eltwise() {
    static_assert(type != ckernel::ELWDIV && type != ckernel::ELWLESS,
                  "the matrix unit can only add, subtract and multiply");
    return operation(type == ckernel::ELWADD   ? CRADLE_ADD
                     : type == ckernel::ELWSUB ? CRADLE_SUBTRACT
                                               : CRADLE_MULTIPLY,
                     broadcast, reuse);
}

} // namespace cradle
