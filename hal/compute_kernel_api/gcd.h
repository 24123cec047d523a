// Its name in older kernels.
#include "api/compute/gcd.h"
