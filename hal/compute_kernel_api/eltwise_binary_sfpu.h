// Its name in older kernels.
#include "api/compute/eltwise_binary_sfpu.h"
