// Its name in older kernels.
#include "api/compute/eltwise_unary/sfpu_int_sum.h"
