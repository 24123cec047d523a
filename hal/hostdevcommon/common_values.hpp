// The two values of a semaphore that serves as a flag.
#pragma once

#include <cstdint>

inline constexpr uint32_t INVALID = 0;
inline constexpr uint32_t VALID = 1;
