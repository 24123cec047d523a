// The standard headers that the HAL uses. They are compiled once, ahead of any kernel, so nothing
// here may depend on a case or a board. Every kernel sees what they declare.
#ifndef CRADLE_STANDARD_H // not #pragma once, of which GCC warns in the file that it compiles
#define CRADLE_STANDARD_H

#include <algorithm>
#include <array>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#endif
