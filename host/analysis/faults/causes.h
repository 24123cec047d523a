/* Notes that name the likely slip behind a transfer's fault: a wrong page size or NOC argument. */
#pragma once

#include "host/analysis/faults/explain.h"

/* Each adds to a finding that has its message, or leaves it as it is. */
explainer causes_of_misalignment, causes_of_corners, causes_of_link;
