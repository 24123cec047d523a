// Its name in older kernels.
#include "api/compute/binary_max_min.h"
