// Its name in older kernels.
#include "api/compute/common.h"
