// Its name in older kernels.
#include "api/compute/div_int32_sfpu.h"
