// Its name in older kernels.
#include "api/compute/pack.h"
