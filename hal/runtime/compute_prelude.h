// What comes between the generated macros and a compute kernel's text.
#pragma once

// Before GCC 13, <iostream> defines a static object of this name, whose constructor would have the
// image refused. This makes it a function that is never called.
#define __ioinit __ioinit()

#include <runtime/standard.h>

#include <api/compile_time_args.h>
#include <api/compute/common.h>
#include <api/debug/waypoint.h>
#include <api/kernel_thread_globals.h>
#include <dev_mem_map.h>
#include <noc/noc_parameters.h>
#include <risc_common.h>
#include <tools/profiler/kernel_profiler.hpp>

using namespace ckernel;

// The one name that -fwhole-program must keep, for start.S and for a debugger's breakpoint.
[[gnu::used, gnu::externally_visible]] void kernel_main();

// Older kernels define `void MAIN` in `namespace NAMESPACE`. That gets the same symbol.
#define NAMESPACE compute_kernel
#define MAIN kernel_main()

namespace NAMESPACE {
[[gnu::used, gnu::externally_visible]] void MAIN asm("_Z11kernel_mainv");
}
