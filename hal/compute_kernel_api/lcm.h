// Its name in older kernels.
#include "api/compute/lcm.h"
