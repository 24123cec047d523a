/* The generated header: the macros that describe a kernel's board and case at compile time. */
#pragma once

#include "host/image/image.h"

/* Each "NAME" or "NAME=VALUE". A later one overrides an earlier. */
GPtrArray *macros_list(const struct image_recipe *recipe);

char *macros_header(const struct image_recipe *recipe);
