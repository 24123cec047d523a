/* The macros from which hal/runtime/generated.h makes a Metal 2.0 kernel's names. */
#pragma once

#include "host/model/program/program.h"

/* Appends them as "NAME=VALUE"; none for another kernel. */
void spec_macros_add(GPtrArray *macros, const struct kernel *kernel);
