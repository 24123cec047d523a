// Its name in older kernels.
#include "api/compute/topk_xl.h"
