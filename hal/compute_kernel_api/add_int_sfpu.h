// Its name in older kernels.
#include "api/compute/add_int_sfpu.h"
