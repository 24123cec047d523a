// Semaphore, for data movement and for compute, as tt-metal has it after June 2026.
#pragma once

#ifdef COMPILE_FOR_TRISC
#include "cradle/classes/compute_semaphore.h"

using cradle::classes::Semaphore;
using cradle::classes::SemScope;
#else
#include "api/dataflow/noc_semaphore.h"
#endif
