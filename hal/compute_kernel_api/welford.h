// Its name in older kernels.
#include "api/compute/welford.h"
