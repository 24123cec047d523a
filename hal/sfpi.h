// All that custom SFPU code uses: sfpi, the instructions, and the calls that run a function on a
// tile. docs/custom-sfpu.md describes it. It also declares the rest of the library below the llk_*
// calls. A kernel that uses any of it without including it is compiled again with this header ahead
// of it.
#pragma once

#include "cradle/llk/library.h"
#include "cradle/sfpi/calls.h"
#include "cradle/sfpi/library.h"
#include "cradle/sfpi/names.h"

using namespace sfpi;
