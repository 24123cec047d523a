// Its name in older kernels.
#include "api/compute/matmul.h"
