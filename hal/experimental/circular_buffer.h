// CircularBuffer, as tt-metal had it in April 2026.
#pragma once

#include "cradle/classes/circular_buffer.h"
#include "experimental/lock.h"
#include "experimental/noc.h"

namespace experimental {
using cradle::classes::CircularBuffer;
using cradle::classes::CircularBufferView;
using cradle::classes::use;
} // namespace experimental
