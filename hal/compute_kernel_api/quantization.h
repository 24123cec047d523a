// Its name in older kernels.
#include "api/compute/quantization.h"
