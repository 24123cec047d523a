// DataflowBuffer, as tt-metal has it since May 2026.
#pragma once

#include "api/core_local_mem.h"
#include "api/dataflow/noc.h"
#include "api/lock.h"
#include "cradle/classes/dataflow_buffer.h"

using cradle::classes::DataflowBuffer;
using cradle::classes::DFBAccessor;
using DFBBindingToken = DFBAccessor;
using DataflowBufferArgs = cradle::classes::Offset;
