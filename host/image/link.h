/* Links a kernel's object with the runtime and the C library. */
#pragma once

#include "host/image/image.h"
#include "host/image/step.h"

bool link_kernel(const struct build_context *build, const struct image_recipe *recipe,
                 GBytes *object, struct build_output *elf, GError **error);
