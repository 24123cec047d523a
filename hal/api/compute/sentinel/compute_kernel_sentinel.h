// Upstream's optional tracking of formats, which is off unless an environment variable asks for it.
// Kernels' own inits call it.
#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

enum class Operand : uint8_t { SRCA, SRCB, PACK };

template <Operand...>
CRADLE_INLINE void state_configure(auto...) {}

} // namespace ckernel
