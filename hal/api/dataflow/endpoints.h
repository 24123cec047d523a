// The endpoints, as tt-metal has them since May 2026.
#pragma once

#include "api/dataflow/noc.h"
#include "cradle/classes/endpoints.h"

using cradle::classes::AllocatorBank;
using cradle::classes::AllocatorBankType;
using cradle::classes::MulticastEndpoint;
using cradle::classes::UnicastEndpoint;
