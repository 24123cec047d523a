// The same header, as found from the root of upstream's tree.
#pragma once

#include "tools/profiler/kernel_profiler.hpp"
