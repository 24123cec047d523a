// A tile's shape, in faces.
#pragma once

#include <cstdint>

namespace ckernel {

inline constexpr uint8_t MAX_FACE_R_DIM = 16, MAX_FACE_C_DIM = 16;
inline constexpr uint8_t MAX_TILE_R_DIM = 32, MAX_TILE_C_DIM = 32;
inline constexpr uint8_t MAX_NUM_FACES_R_DIM = 2, MAX_NUM_FACES_C_DIM = 2, MAX_NUM_FACES = 4;

struct TensorShape {
    uint8_t face_r_dim;
    uint8_t face_c_dim;
    uint8_t num_faces_r_dim;
    uint8_t num_faces_c_dim;

    constexpr uint16_t total_row_dim() const { return face_r_dim * num_faces_r_dim; }
    constexpr uint16_t total_col_dim() const { return face_c_dim * num_faces_c_dim; }
    constexpr uint16_t total_tensor_size() const { return total_row_dim() * total_col_dim(); }
    constexpr uint8_t total_num_faces() const { return num_faces_r_dim * num_faces_c_dim; }
};

inline constexpr TensorShape DEFAULT_TENSOR_SHAPE = {MAX_FACE_R_DIM, MAX_FACE_C_DIM,
                                                     MAX_NUM_FACES_R_DIM, MAX_NUM_FACES_C_DIM};

} // namespace ckernel
