/* What each instruction of an image would take on the card's in-order pipeline. */
#pragma once

#include "abi/plugin.h"
#include "host/image/image.h"

/* One for each word of the image's code. */
struct instruction_cost *costs_assign(const struct image *image, const struct board *board);
