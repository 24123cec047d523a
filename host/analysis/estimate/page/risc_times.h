/* The page's pictures of each RISC's time, and of its zones. */
#pragma once

#include <stdio.h>

#include "host/analysis/estimate/estimate.h"

void risc_times_write(FILE *out, const struct chip *chip, const struct launch_estimate *launch);
