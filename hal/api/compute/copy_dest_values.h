// Copying one tile of DST to another.
#pragma once

#include "cradle/compute/sfpu.h"

namespace ckernel {

CRADLE_SFPU_DEFINE_INIT(copy_dest_values_init, COPY)

template <DataFormat = DataFormat::Float32>
CRADLE_INLINE void copy_dest_values(uint32_t idst_in, uint32_t idst_out) {
    CRADLE_SFPU(COPY, idst_in, idst_out);
}

} // namespace ckernel
