// CoreLocalMem, as tt-metal had it in April 2026.
#pragma once

#include "cradle/classes/core_local_mem.h"
#include "experimental/lock.h"
#include "experimental/noc.h"

namespace experimental {
using cradle::classes::CoreLocalMem;
} // namespace experimental
