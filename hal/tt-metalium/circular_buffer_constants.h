// How many circular buffers a core has.
#pragma once

#include <cstdint>

inline constexpr uint32_t NUM_CIRCULAR_BUFFERS = CRADLE_CB_COUNT;

// Compute kernels address a buffer in units of 16 bytes.
inline constexpr uint32_t CIRCULAR_BUFFER_COMPUTE_ADDR_SHIFT = 4;
inline constexpr uint32_t CIRCULAR_BUFFER_COMPUTE_WORD_SIZE = 1
                                                              << CIRCULAR_BUFFER_COMPUTE_ADDR_SHIFT;
