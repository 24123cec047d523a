// Code below the llk_* calls has all that it names from this.
#include "sfpi.h"
