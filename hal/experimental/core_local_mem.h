// CoreLocalMem, as tt-metal had it in April 2026.
#pragma once

#include "cradle/classes/core_local_mem.h"
#include "experimental/lock.h"

#ifndef COMPILE_FOR_TRISC
#include "experimental/noc.h"
#endif

namespace experimental {
using cradle::classes::CoreLocalMem;
} // namespace experimental
