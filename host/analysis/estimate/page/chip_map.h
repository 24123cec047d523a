/* The page's picture of the chip, with the load on each link and each DRAM bank. */
#pragma once

#include <stdio.h>

#include "host/analysis/estimate/estimate.h"

void chip_map_write(FILE *out, const struct estimate *estimate,
                    const struct launch_estimate *launch);
