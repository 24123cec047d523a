// In place of upstream's header: common_globals.h declares each thread's llk_* calls.
#include "api/compute/common_globals.h"
