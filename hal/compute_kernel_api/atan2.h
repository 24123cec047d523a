// Its name in older kernels.
#include "api/compute/atan2.h"
