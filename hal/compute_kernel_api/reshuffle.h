// Its name in older kernels.
#include "api/compute/reshuffle.h"
