// Upstream's include path has the noc folder too.
#pragma once

#include "noc/noc_parameters.h"
