// Its name in older kernels.
#include "api/compute/logsigmoid.h"
