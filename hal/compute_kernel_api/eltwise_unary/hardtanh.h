// Its name in older kernels.
#include "api/compute/eltwise_unary/hardtanh.h"
