// Its name in older kernels.
#include "api/compute/binary_bitwise_sfpu.h"
