// Its name in older kernels.
#include "api/compute/cumsum.h"
