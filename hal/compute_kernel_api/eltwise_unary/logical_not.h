// Its name in older kernels.
#include "api/compute/eltwise_unary/logical_not.h"
