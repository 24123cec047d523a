/* The value of --core: a logical core, as X,Y. */
#pragma once

#include "host/model/chip/board.h"

bool core_flag_read(const char *text, const struct chip *chip, int *core, GError **error);
