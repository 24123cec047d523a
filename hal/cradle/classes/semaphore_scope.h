// How upstream's host has a semaphore implemented. On Wormhole and Blackhole that follows from the
// kind of kernel, so nothing here depends on it.
#pragma once

#include <cstdint>

namespace cradle::classes {

enum class SemScope : uint8_t { LOCAL_NONATOMIC, DM_LOCAL_CACHED, EXTERNAL, COMPUTE_ATOMIC };

} // namespace cradle::classes
