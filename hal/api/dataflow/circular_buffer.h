// CircularBuffer, as tt-metal has it since May 2026.
#pragma once

#include "api/lock.h"
#include "cradle/classes/circular_buffer.h"

#ifndef COMPILE_FOR_TRISC
#include "api/dataflow/endpoints.h"
#include "api/dataflow/noc.h"
#include "api/tensor/noc_traits.h"
#endif

using cradle::classes::CircularBuffer;
using cradle::classes::CircularBufferView;
using cradle::classes::use;
