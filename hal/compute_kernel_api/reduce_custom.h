// Its name in older kernels.
#include "api/compute/reduce_custom.h"
