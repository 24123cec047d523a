// Its name in older kernels.
#include "api/compute/ema.h"
