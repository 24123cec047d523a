/* A bound on a kernel's stack, from its code alone. */
#pragma once

#include "host/image/image.h"

/* Whether local RAM could hold a frame of every function at once. Recursion is not seen. */
bool image_stack_bound_fits(const struct image *image);
