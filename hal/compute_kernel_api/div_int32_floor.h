// Its name in older kernels.
#include "api/compute/div_int32_floor.h"
