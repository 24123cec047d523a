// Its name in older kernels.
#include "api/compute/eltwise_unary/binop_with_scalar.h"
