// Its name in older kernels.
#include "api/compute/tilize.h"
