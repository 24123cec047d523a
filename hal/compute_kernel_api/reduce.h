// Its name in older kernels.
#include "api/compute/reduce.h"
