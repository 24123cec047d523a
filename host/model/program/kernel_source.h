/* Finds a kernel's source file, and sets its include paths. */
#pragma once

#include "host/base/options.h"
#include "host/model/program/program.h"

/* TT_METAL_HOME, or NULL if it is not set or empty. */
const char *upstream_home(void);

/* Folders that a program's maker names. Each list holds paths. */
struct source_search {
    const GPtrArray *kernel_paths; /* for a relative path, before `base` and TT_METAL_HOME */
    const char *base;
    const GPtrArray *include_paths;
};

/* Sets the path and the include paths, and lays the options' macros over the kernel's own. */
bool kernel_find_source(struct kernel *kernel, const char *written, struct origin origin,
                        const struct source_search *search, const cradle_options *options,
                        GError **error);
