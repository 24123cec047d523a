// Its name in older kernels.
#include "api/compute/blank.h"
