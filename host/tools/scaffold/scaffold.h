/*
 * `cradle new`: a first case for one to three kernels.
 *
 * The compiler says what they ask for, and the names of their variables suggest the values. Each
 * guess is written beside its variable, for the user to correct.
 */
#pragma once

#include "host/base/options.h"

/*
 * Returns the text of a case that is to lie in `folder`. If no guess made it build, it says so,
 * and `*problem` is why, in one line for the caller to free.
 */
char *scaffold_case(const GPtrArray *kernel_paths, const char *folder,
                    const cradle_options *options, char **problem, GError **error);
