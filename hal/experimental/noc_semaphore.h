// Semaphore, as tt-metal had it in April 2026.
#pragma once

#include "cradle/classes/semaphore.h"
#include "experimental/noc.h"

namespace experimental {
using cradle::classes::Semaphore;
} // namespace experimental
