// CoreLocalMem, as tt-metal has it since May 2026.
#pragma once

#include "api/dataflow/noc.h"
#include "api/lock.h"
#include "cradle/classes/core_local_mem.h"

using cradle::classes::CoreLocalMem;
