/*
 * Upstream compiles with -ftt-no-dyninit, which stock GCC lacks: no object with static storage may
 * need code to construct or destroy it. A local one fails to link; this finds the others.
 */
#pragma once

#include "host/image/image.h"

#define STATICS_REFUSAL                                                                            \
    "a global or static needs dynamic initialization or a destructor, which the card's compiler refuses: make it a constant, or a local of kernel_main()"

bool statics_check(const struct image *image, const struct kernel *kernel, GError **error);
