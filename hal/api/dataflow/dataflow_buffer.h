// DataflowBuffer, as tt-metal has it since May 2026.
#pragma once

#include "api/core_local_mem.h"
#include "api/lock.h"
#include "cradle/classes/dataflow_buffer.h"

#ifndef COMPILE_FOR_TRISC
#include "api/dataflow/endpoints.h"
#include "api/dataflow/noc.h"
#include "api/tensor/noc_traits.h"
#endif

using cradle::classes::DataflowBuffer;
using cradle::classes::DFBAccessor;
using DFBBindingToken = DFBAccessor;
#ifndef COMPILE_FOR_TRISC
using DataflowBufferArgs = cradle::classes::Offset;
#endif
