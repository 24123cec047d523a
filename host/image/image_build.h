/* Building one image at a time, for a caller that keeps the cache and the toolchain open. */
#pragma once

#include "host/image/image.h"
#include "host/image/step.h"

/* The context's compiler is used, whatever the recipe names. */
struct image *image_build(const struct build_context *build, const struct image_recipe *recipe,
                          GError **error);
