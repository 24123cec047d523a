// Converting between formats. Between most floats, the unpacker and the packer do it all.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

// 0 if the SFPU has nothing to do.
constexpr uint32_t cradle_typecast_op(DataFormat in, DataFormat out) {
    using enum DataFormat;
    auto is_float = [](DataFormat format) {
        return format == Float32 || format == Float16_b || format == Bfp8_b || format == Bfp4_b;
    };
    if (in == Float32 && out == Float16_b)
        return CRADLE_SFPU_OP(FLOAT_TO_BFLOAT16, APPROX);
    if (is_float(in))
        return out == Int32    ? CRADLE_SFPU_OP(FLOAT_TO_INT32, APPROX)
               : out == UInt32 ? CRADLE_SFPU_OP(FLOAT_TO_UINT32, APPROX)
               : out == UInt16 ? CRADLE_SFPU_OP(FLOAT_TO_UINT16, APPROX)
               : out == UInt8  ? CRADLE_SFPU_OP(FLOAT_TO_UINT8, APPROX)
                               : 0;
    if (in == out || (in != Int32 && in != UInt32 && in != UInt16 && in != UInt8))
        return 0;
    if (is_float(out))
        return cradle::sfpu_op(in == Int32    ? CRADLE_SFPU_INT32_TO_FLOAT
                               : in == UInt16 ? CRADLE_SFPU_UINT16_TO_FLOAT
                                              : CRADLE_SFPU_UINT32_TO_FLOAT,
                               APPROX, out != Float32);
    if (out == UInt8)
        return CRADLE_SFPU_OP(INTEGER_TO_UINT8, APPROX, in == UInt16);
    if (out == UInt16)
        return in == Int32 ? CRADLE_SFPU_OP(INT32_TO_UINT16, APPROX)
                           : CRADLE_SFPU_OP(UINT32_TO_UINT16, APPROX);
    return in == UInt16 && (out == Int32 || out == UInt32)
               ? CRADLE_SFPU_OP(UINT16_TO_UINT32, APPROX)
               : 0;
}

template <uint32_t IN_DTYPE, uint32_t OUT_DTYPE>
CRADLE_INLINE void typecast_tile_init() {
    constexpr uint32_t op = cradle_typecast_op(DataFormat(IN_DTYPE), DataFormat(OUT_DTYPE));
    // With nothing to do, the init still sets the address mode that all typecasts use.
    MATH(CRADLE_SFPU_POST_INIT(op ? op : CRADLE_SFPU_OP(FLOAT_TO_INT32, APPROX)));
}

template <uint32_t IN_DTYPE, uint32_t OUT_DTYPE>
CRADLE_INLINE void typecast_tile(uint32_t idst) {
    constexpr uint32_t op = cradle_typecast_op(DataFormat(IN_DTYPE), DataFormat(OUT_DTYPE));
    if constexpr (op != 0) {
        MATH(CRADLE_SFPU_POST(op, idst));
    }
}

} // namespace ckernel
