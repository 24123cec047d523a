// What comes between the generated macros and the kernel's text.
#pragma once

#include <runtime/standard.h>

#include <api/dataflow/dataflow_api.h>

// The one name that -fwhole-program must keep, for start.S and for a debugger's breakpoint.
[[gnu::used, gnu::externally_visible]] void kernel_main();
