// Its name in older kernels.
#include "api/compute/isclose.h"
