// Its name in older kernels.
#include "api/compute/binary_comp.h"
