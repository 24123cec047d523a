// Its name in older kernels.
#include "api/compute/tile_move_copy.h"
