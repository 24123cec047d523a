// Its name in older kernels.
#include "api/compute/reconfig_data_format.h"
