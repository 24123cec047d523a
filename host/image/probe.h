/* Asks a compiler what toolchain.c needs to know. */
#pragma once

#include "host/base/error.h"

#define LIBC_SPECS "picolibc.specs"

/* The group and the keys of the answer. All but the last are fields of struct toolchain. */
#define FACTS "toolchain"
#define FACT_LINKER "linker"
#define FACT_VERSION "version"
#define FACT_HEADER_FLAGS "header_flags"
#define FACT_HEADER_FOLDERS "header_folders"
#define FACT_LIBRARY_FOLDERS "library_folders"
#define FACT_LANDMARKS "landmarks" /* files and folders that an upgrade would touch */

GKeyFile *probe_compiler(const char *cxx, GError **error);
