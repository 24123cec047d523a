// Lock, as tt-metal had it in April 2026.
#pragma once

#include "cradle/classes/lock.h"

namespace experimental {
using cradle::classes::Lock;
} // namespace experimental
