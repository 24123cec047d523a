// CircularBuffer, as tt-metal had it in April 2026.
#pragma once

#include "cradle/classes/circular_buffer.h"
#include "experimental/lock.h"

#ifndef COMPILE_FOR_TRISC
#include "experimental/noc.h"
#endif

namespace experimental {
using cradle::classes::CircularBuffer;
using cradle::classes::CircularBufferView;
using cradle::classes::use;
} // namespace experimental
