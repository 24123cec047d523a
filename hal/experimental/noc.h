// Noc, as tt-metal had it in April 2026.
#pragma once

#include "cradle/classes/noc.h"

namespace experimental {
using cradle::classes::Noc;
} // namespace experimental
