// The SFPU's reductions, for compute_kernel_api.h.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

template <PoolType type, DataFormat format, ReduceDim dimension>
consteval uint32_t cradle_reduce_op() {
    constexpr bool integer = cradle::sfpu_integer<format>;
    static_assert(integer || format == DataFormat::Float32 || format == DataFormat::Float16_b,
                  "the format must be Float32, Float16_b, Int32, UInt32 or UInt16");
    static_assert(dimension == ReduceDim::REDUCE_COL ||
                      (dimension == ReduceDim::REDUCE_ROW &&
                       (type == PoolType::SUM || type == PoolType::MAX)),
                  "the SFPU reduces columns, or rows by SUM or MAX");
    if (dimension == ReduceDim::REDUCE_ROW)
        return cradle::sfpu_op(type == PoolType::SUM ? CRADLE_SFPU_SUM_ROWS : CRADLE_SFPU_MAX_ROWS,
                               APPROX, integer);
    return cradle::sfpu_op(type == PoolType::SUM   ? CRADLE_SFPU_SUM_COLUMNS
                           : type == PoolType::AVG ? CRADLE_SFPU_AVERAGE_COLUMNS
                           : type == PoolType::MAX ? CRADLE_SFPU_MAX_COLUMNS
                                                   : CRADLE_SFPU_MIN_COLUMNS,
                           APPROX, integer);
}

template <PoolType type, DataFormat format>
CRADLE_INLINE void sfpu_reduce_init() {
    MATH(CRADLE_SFPU_POST_INIT((cradle_reduce_op<type, format, ReduceDim::REDUCE_COL>())));
}

template <PoolType type, DataFormat format, ReduceDim dimension = ReduceDim::REDUCE_COL>
CRADLE_INLINE void sfpu_reduce(uint32_t idst, uint32_t ct_dim = 1, uint32_t rt_dim = 1) {
    MATH(CRADLE_SFPU_POST((cradle_reduce_op<type, format, dimension>()), idst, ct_dim, rt_dim,
                          format == DataFormat::Int32));
}

CRADLE_SFPU_DEFINE_INIT(sfpu_add_top_row_init, ADD_TOP_ROW)

// It adds the first four rows: two vectors of each upper face.
template <DataFormat format>
CRADLE_INLINE void sfpu_add_top_row(uint32_t idst0, uint32_t idst1, uint32_t odst) {
    static_assert(format == DataFormat::Float32 || format == DataFormat::Int32 ||
                  format == DataFormat::UInt32);
    MATH(CRADLE_SFPU_POST(
        CRADLE_SFPU_OP(ADD_TOP_ROW, APPROX, format != DataFormat::Float32, VectorMode::R, 2), idst0,
        idst1, odst, format == DataFormat::Int32));
}

} // namespace ckernel
