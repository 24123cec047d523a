/* The calls in an image that would stop a run that reached them: see hal/cradle/refusal.h. */
#pragma once

#include "host/image/image.h"

/* An error line for each of the kernel's lines that has one, or NULL if there are none. */
char *refusals_describe(const struct image *image, const char *kernel_path);
