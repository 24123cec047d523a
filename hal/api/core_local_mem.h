// CoreLocalMem, as tt-metal has it since May 2026.
#pragma once

#include "api/lock.h"
#include "cradle/classes/core_local_mem.h"

#ifndef COMPILE_FOR_TRISC
#include "api/dataflow/noc.h"
#endif

using cradle::classes::CoreLocalMem;
