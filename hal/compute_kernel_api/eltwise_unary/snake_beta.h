// Its name in older kernels.
#include "api/compute/eltwise_unary/snake_beta.h"
