// Its name in older kernels.
#include "api/compute/sub_int_sfpu.h"
