// Custom SFPU code has all that it uses from this.
#include "sfpi.h"
