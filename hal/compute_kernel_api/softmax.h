// Its name in older kernels.
#include "api/compute/softmax.h"
