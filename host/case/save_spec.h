/* Writes what specs.c reads. */
#pragma once

#include "host/base/json.h"
#include "host/model/program/program.h"

/* Adds to the kernel's entry its named arguments and, for a Metal 2.0 kernel, its bindings. */
void save_spec(json_t *entry, const struct kernel *kernel);
