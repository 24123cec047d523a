// Its name in older kernels.
#include "api/compute/sfpu_binary_bcast.h"
