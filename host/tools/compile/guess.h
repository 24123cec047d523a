/* Makes up the compile-time arguments that were not given, and changes them as errors direct. */
#pragma once

#include "host/tools/compile/smoke.h"

/*
 * Fills in the two lists of compile-time arguments of `kernel`, which is the recipe's, and builds
 * it. A failure is that of the guess that got furthest.
 */
struct image *guess_and_build(const struct smoke *smoke, const struct image_recipe *recipe,
                              struct kernel *kernel, const char *source, GError **error);
