// DataflowBuffer, as tt-metal had it in April 2026.
#pragma once

#include "cradle/classes/dataflow_buffer.h"
#include "experimental/lock.h"

#ifndef COMPILE_FOR_TRISC
#include "experimental/noc.h"
#endif

namespace experimental {
using cradle::classes::DataflowBuffer;
using cradle::classes::DFBAccessor;
#ifndef COMPILE_FOR_TRISC
using DataflowBufferArgs = cradle::classes::Offset;
#endif
} // namespace experimental
