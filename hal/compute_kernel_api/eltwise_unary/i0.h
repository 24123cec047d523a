// Its name in older kernels.
#include "api/compute/eltwise_unary/i0.h"
