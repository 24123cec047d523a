// Its name in older kernels.
#include "api/compute/xlogy.h"
