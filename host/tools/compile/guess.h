/* Makes up the compile-time arguments that were not given, and changes them as errors direct. */
#pragma once

#include "host/tools/compile/smoke.h"

/*
 * Fills in the two lists of compile-time arguments of `kernel`, which is the recipe's, and builds
 * an image for each of `riscs`. A failure gives none, and is that of the guess that got furthest.
 */
struct image_list guess_and_build(const struct smoke *smoke, const struct image_recipe *recipe,
                                  struct kernel *kernel, struct smoke_riscs riscs,
                                  const char *source, GError **error);
