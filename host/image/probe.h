/* Runs a compiler to find its linker, version, headers and libraries, for toolchain.c. */
#pragma once

#include "host/base/error.h"

#define LIBC_SPECS "picolibc.specs"

/* The group and the keys of the answer. All but the last are fields of struct toolchain. */
#define PROBE_GROUP "toolchain"
#define PROBE_LINKER "linker"
#define PROBE_VERSION "version"
#define PROBE_HEADER_FLAGS "header_flags"
#define PROBE_HEADER_FOLDERS "header_folders"
#define PROBE_LIBRARY_FOLDERS "library_folders"
#define PROBE_STAMPED_PATHS "stamped_paths" /* files and folders that an upgrade would touch */

GKeyFile *probe_compiler(const char *cxx, GError **error);
