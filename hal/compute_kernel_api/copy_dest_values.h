// Its name in older kernels.
#include "api/compute/copy_dest_values.h"
