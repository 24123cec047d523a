// Lock, as tt-metal has it since May 2026.
#pragma once

#include "cradle/classes/lock.h"

using cradle::classes::Lock;
