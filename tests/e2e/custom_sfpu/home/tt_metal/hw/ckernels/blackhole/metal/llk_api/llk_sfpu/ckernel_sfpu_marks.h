// Stands for one of upstream's functions, with the two things that only newer compilers take.
#pragma once

#include "sfpi.h"

namespace ckernel::sfpu {

template <int vectors, int value>
void mark() {
    if constexpr (value > 0) {
#pragma GCC unroll vectors
        for (int i = 0; i < vectors; i++)
            dst_reg[i] = value;
    } else {
        static_assert(false, "a mark is positive");
    }
}

template <bool approximate, bool, bool, int vectors, bool clamps>
void calculate_exponential() {
    mark<vectors, 4>();
}

// Fills a face only if each store steps on.
inline void mark_in_one_place() {
    for (int i = 0; i < 8; i++)
        dst_reg[0] = 5;
}

} // namespace ckernel::sfpu
