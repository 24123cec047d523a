// Its name in older kernels.
#include "api/compute/mul_int_sfpu.h"
