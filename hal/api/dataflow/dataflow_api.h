// The data-movement API, with tt-metal's names and signatures. Every kernel gets this header first,
// whether or not it asks. docs/api.md lists what is here, and how it differs from hardware.
#pragma once

#if defined(COMPILE_FOR_TRISC) && !defined(NOC_INDEX)
#error "a compute kernel has no NOC: the dataflow API is for readers and writers"
#else

#include "api/compile_time_args.h"
#include "cradle/dataflow/addresses.h"
#include "cradle/dataflow/arguments.h"
#include "cradle/dataflow/barriers.h"
#include "cradle/dataflow/circular_buffers.h"
#include "cradle/dataflow/inline_writes.h"
#include "cradle/dataflow/multicast.h"
#include "cradle/dataflow/pages.h"
#include "cradle/dataflow/reads.h"
#include "cradle/dataflow/semaphores.h"
#include "cradle/dataflow/tile_formats.h"
#include "cradle/dataflow/writes.h"

// Upstream's firmware includes these ahead of a kernel, and kernels have come to rely on them.
#include <tuple>
#include <utility>

#include "api/debug/assert.h"
#include "api/debug/dprint.h"
#include "api/debug/waypoint.h"
#include "hostdevcommon/common_values.hpp"
#include "hostdevcommon/kernel_structs.h"
#include "tools/profiler/kernel_profiler.hpp"

#endif
