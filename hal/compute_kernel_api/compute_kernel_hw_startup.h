// Its name in older kernels.
#include "api/compute/compute_kernel_hw_startup.h"
