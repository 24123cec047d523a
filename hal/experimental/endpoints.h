// The endpoints, as tt-metal had them in April 2026.
#pragma once

#include "cradle/classes/endpoints.h"
#include "experimental/noc.h"

namespace experimental {
using cradle::classes::AllocatorBank;
using cradle::classes::AllocatorBankType;
using cradle::classes::MulticastEndpoint;
using cradle::classes::UnicastEndpoint;
using enum AllocatorBankType;
} // namespace experimental
