// Its name in older kernels.
#include "api/compute/untilize.h"
