// What comes between the generated macros and a compute kernel's text.
#pragma once

// Before GCC 13, <iostream> defines a static object of this name, whose constructor would have the
// image refused. This makes it a function that is never called.
#define __ioinit __ioinit()

#include <runtime/standard.h>

#include <api/compile_time_args.h>
#include <api/compute/common.h>

using namespace ckernel;

// The one name that -fwhole-program must keep, for start.S and for a debugger's breakpoint.
[[gnu::used, gnu::externally_visible]] void kernel_main();
