// Its name in older kernels.
#include "api/compute/bcast.h"
