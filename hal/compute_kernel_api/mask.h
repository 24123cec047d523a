// Its name in older kernels.
#include "api/compute/mask.h"
