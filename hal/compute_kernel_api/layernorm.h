// Its name in older kernels.
#include "api/compute/layernorm.h"
