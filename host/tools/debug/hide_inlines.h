/*
 * A copy of an image's file for gdb, in which the inlined HAL counts as the line that called it.
 *
 * Most lines of a kernel are one inlined call and have no instruction of their own. gdb drops such
 * lines from its table, so it could not break at them, and it would show a RISC that waits as
 * stopped deep in the HAL. Only debugging information is changed, and in place.
 */
#pragma once

#include "host/image/image.h"

GBytes *hide_inlines(const struct image *image);
