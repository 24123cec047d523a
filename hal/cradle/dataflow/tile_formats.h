// The format and tile shape of each circular buffer, known at compile time. Upstream generates
// these tables for every kernel; here the case supplies four of them and the rest follow.
#pragma once

#include <array>

#include "cradle/engine.h"
#include "tensix_types.h"

#define DATA_FORMATS_DEFINED

inline constexpr int32_t unpack_src_format[CRADLE_CB_COUNT] = {CRADLE_CB_FORMATS};
inline constexpr uint16_t unpack_tile_size[CRADLE_CB_COUNT] = {CRADLE_CB_TILE_BYTES};
inline constexpr uint8_t unpack_tile_r_dim[CRADLE_CB_COUNT] = {CRADLE_CB_TILE_HEIGHTS};
inline constexpr uint8_t unpack_tile_c_dim[CRADLE_CB_COUNT] = {CRADLE_CB_TILE_WIDTHS};

namespace cradle {

inline constexpr int FACE_SIDE = 16;

// A table of rule(height, width) for each buffer's tile.
template <typename Rule>
constexpr std::array<uint8_t, CRADLE_CB_COUNT> tile_table(Rule rule) {
    std::array<uint8_t, CRADLE_CB_COUNT> table{};
    for (size_t cb = 0; cb < table.size(); cb++)
        table[cb] = rule(unpack_tile_r_dim[cb], unpack_tile_c_dim[cb]);
    return table;
}

constexpr int faces_along(int side) {
    return (side + FACE_SIDE - 1) / FACE_SIDE;
}

} // namespace cradle

inline constexpr auto unpack_tile_num_faces = cradle::tile_table(
    [](int height, int width) { return cradle::faces_along(height) * cradle::faces_along(width); });
inline constexpr auto unpack_tile_face_r_dim = cradle::tile_table(
    [](int height, int) { return height < cradle::FACE_SIDE ? height : cradle::FACE_SIDE; });

// The size of a tile in the buffer's format, which need not be the buffer's page size.
CRADLE_INLINE constexpr int32_t get_tile_size(int32_t operand) {
    return unpack_tile_size[operand];
}

CRADLE_INLINE constexpr uint32_t get_tile_hw(int32_t operand) {
    return unpack_tile_r_dim[operand] * unpack_tile_c_dim[operand];
}

CRADLE_INLINE constexpr uint32_t get_tile_num_faces(int32_t operand) {
    return unpack_tile_num_faces[operand];
}

CRADLE_INLINE constexpr DataFormat get_dataformat(int32_t operand) {
    return static_cast<DataFormat>(unpack_src_format[operand]);
}
