// DataflowBuffer, as tt-metal had it in April 2026.
#pragma once

#include "cradle/classes/dataflow_buffer.h"
#include "experimental/lock.h"
#include "experimental/noc.h"

namespace experimental {
using cradle::classes::DataflowBuffer;
using cradle::classes::DFBAccessor;
using DataflowBufferArgs = cradle::classes::Offset;
} // namespace experimental
