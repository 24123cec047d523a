// Its name in older kernels.
#include "api/compute/cb_api.h"
