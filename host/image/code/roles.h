/* Decides what QEMU's plugin is to log of each instruction of an image. */
#pragma once

#include "abi/plugin.h"
#include "host/image/image.h"

/* An enum instruction_role for each word of the image's code, for g_free(). */
uint8_t *roles_assign(const struct image *image);
