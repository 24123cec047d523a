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

} // namespace ckernel::sfpu
