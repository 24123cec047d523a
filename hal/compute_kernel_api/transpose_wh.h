// Its name in older kernels.
#include "api/compute/transpose_wh.h"
