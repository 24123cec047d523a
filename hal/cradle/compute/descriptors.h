// What upstream generates for each compute kernel: its configuration, and tables of its buffers'
// formats and shapes. The HAL itself names buffers by index, so a table takes local RAM only if the
// kernel reads it at run time.
#pragma once

#include "cradle/dataflow/tile_formats.h"
#include "llk_defs.h"
#include "tensor_shape.h"

#ifndef DST_ACCUM_MODE // ttnn defines it, to widen DST for integers
inline constexpr bool DST_ACCUM_MODE = CRADLE_DST_32_BIT;
#endif
inline constexpr bool APPROX = CRADLE_MATH_APPROX;
// Upstream's unpack thread has none, so some kernels declare their own there.
#if defined(TRISC_MATH) || defined(TRISC_PACK)
inline constexpr auto MATH_FIDELITY = static_cast<ckernel::MathFidelity>(CRADLE_MATH_FIDELITY);
#endif

#if CRADLE_DST_FULL_SYNC
#define DST_SYNC_MODE ::ckernel::DstSync::SyncFull
#else
#define DST_SYNC_MODE ::ckernel::DstSync::SyncHalf
#endif

namespace cradle {

inline constexpr bool UNPACKS_TO_DST[CRADLE_CB_COUNT] = {CRADLE_CB_UNPACKS_TO_DST};

// A table of rule(format, unpacks to DST) for each buffer.
template <typename Rule>
constexpr std::array<uint8_t, CRADLE_CB_COUNT> format_table(Rule rule) {
    std::array<uint8_t, CRADLE_CB_COUNT> table{};
    for (size_t cb = 0; cb < CRADLE_CB_COUNT; cb++)
        table[cb] = static_cast<uint8_t>(rule(get_dataformat(cb), UNPACKS_TO_DST[cb]));
    return table;
}

constexpr DataFormat register_format(DataFormat format, bool unpacks_to_dst) {
    if (format != DataFormat::Float32 || unpacks_to_dst)
        return format;
    return DST_ACCUM_MODE ? DataFormat::Tf32 : DataFormat::Float16_b;
}

// What the packer makes of DST's values before its last conversion.
constexpr DataFormat packer_format(DataFormat format, bool) {
    if (format == DataFormat::Bfp8_b || format == DataFormat::Bfp4_b ||
        format == DataFormat::Bfp2_b) {
        if (!CRADLE_BFP8_PACK_PRECISE)
            return DataFormat::Bfp8_b;
        return DST_ACCUM_MODE ? DataFormat::Float32 : DataFormat::Float16_b;
    }
    return format == DataFormat::Float32 && !DST_ACCUM_MODE ? DataFormat::Float16_b : format;
}

} // namespace cradle

inline constexpr auto unpack_dst_format = cradle::format_table(cradle::register_format);
inline constexpr auto pack_src_format = cradle::format_table(cradle::packer_format);
inline constexpr auto pack_dst_format =
    cradle::format_table([](DataFormat format, bool) { return format; });

inline constexpr auto unpack_partial_face =
    cradle::tile_table([](int height, int) { return height < 2 * cradle::FACE_SIDE; });
inline constexpr auto unpack_narrow_tile =
    cradle::tile_table([](int, int width) { return width < 2 * cradle::FACE_SIDE; });
inline constexpr auto unpack_num_faces_r_dim =
    cradle::tile_table([](int height, int) { return cradle::faces_along(height); });
inline constexpr auto unpack_num_faces_c_dim =
    cradle::tile_table([](int, int width) { return cradle::faces_along(width); });

inline constexpr const auto &pack_tile_size = unpack_tile_size;
inline constexpr const auto &pack_tile_r_dim = unpack_tile_r_dim;
inline constexpr const auto &pack_tile_c_dim = unpack_tile_c_dim;
inline constexpr const auto &pack_tile_num_faces = unpack_tile_num_faces;
inline constexpr const auto &pack_tile_face_r_dim = unpack_tile_face_r_dim;
inline constexpr const auto &pack_partial_face = unpack_partial_face;
inline constexpr const auto &pack_narrow_tile = unpack_narrow_tile;
inline constexpr const auto &pack_num_faces_r_dim = unpack_num_faces_r_dim;
inline constexpr const auto &pack_num_faces_c_dim = unpack_num_faces_c_dim;

// clang-format off
constexpr uint32_t get_operand_id(uint32_t cb) { return cb; }
constexpr uint32_t get_operand_src_format(uint32_t cb) { return unpack_src_format[cb]; }
constexpr uint32_t get_operand_dst_format(uint32_t cb) { return unpack_dst_format[cb]; }
constexpr uint32_t get_operand_num_faces(uint32_t cb) { return unpack_tile_num_faces[cb]; }
constexpr uint32_t get_operand_face_r_dim(uint32_t cb) { return unpack_tile_face_r_dim[cb]; }
constexpr uint32_t get_operand_partial_face(uint32_t cb) { return unpack_partial_face[cb]; }
constexpr uint32_t get_operand_narrow_tile(uint32_t cb) { return unpack_narrow_tile[cb]; }
constexpr uint32_t get_operand_tile_r_dim(uint32_t cb) { return unpack_tile_r_dim[cb]; }
constexpr uint32_t get_operand_tile_c_dim(uint32_t cb) { return unpack_tile_c_dim[cb]; }

constexpr uint32_t get_output_id(uint32_t cb) { return cb; }
constexpr uint32_t get_output_src_format(uint32_t cb) { return pack_src_format[cb]; }
constexpr uint32_t get_output_dst_format(uint32_t cb) { return pack_dst_format[cb]; }
constexpr uint32_t get_output_num_faces(uint32_t cb) { return pack_tile_num_faces[cb]; }
constexpr uint32_t get_output_face_r_dim(uint32_t cb) { return pack_tile_face_r_dim[cb]; }
constexpr uint32_t get_output_partial_face(uint32_t cb) { return pack_partial_face[cb]; }
constexpr uint32_t get_output_narrow_tile(uint32_t cb) { return pack_narrow_tile[cb]; }
constexpr uint32_t get_output_tile_r_dim(uint32_t cb) { return pack_tile_r_dim[cb]; }
constexpr uint32_t get_output_tile_c_dim(uint32_t cb) { return pack_tile_c_dim[cb]; }
// clang-format on

constexpr ckernel::TensorShape get_operand_tensor_shape(uint32_t cb) {
    return {unpack_tile_face_r_dim[cb], ckernel::MAX_FACE_C_DIM, unpack_num_faces_r_dim[cb],
            unpack_num_faces_c_dim[cb]};
}
