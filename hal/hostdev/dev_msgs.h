// What a launch tells a kernel about its NOC. Upstream's mailboxes have no counterpart here.
#pragma once

#include <stdint.h>

#include "core_config.h"
#include "dev_mem_map.h"
#include "noc/noc_parameters.h"

enum noc_index { NOC_0 = 0, NOC_1 = 1 };
enum noc_mode : uint8_t { DM_DEDICATED_NOC = 0, DM_DYNAMIC_NOC = 1, DM_INVALID_NOC = 2 };
