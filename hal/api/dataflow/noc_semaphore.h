// Semaphore, as tt-metal has it since May 2026.
#pragma once

#include "api/dataflow/noc.h"
#include "cradle/classes/semaphore.h"

using cradle::classes::Semaphore;
using cradle::classes::SemScope;
