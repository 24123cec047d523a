/* The generated header: all that a kernel learns of its board and its case at compile time. */
#pragma once

#include "host/image/image.h"

char *macros_header(const struct image_recipe *recipe, GError **error);
