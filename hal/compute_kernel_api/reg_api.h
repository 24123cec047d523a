// Its name in older kernels.
#include "api/compute/reg_api.h"
