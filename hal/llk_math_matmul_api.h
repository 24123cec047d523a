// Each thread has all of its llk_* calls from this.
#include "api/compute/common_globals.h"
