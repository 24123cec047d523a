// In place of upstream's header: sfpi.h declares the library below the llk_* calls.
#include "sfpi.h"
