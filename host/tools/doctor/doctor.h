/* Looks at all that a run needs of this machine, and then tries one. */
#pragma once

#include "host/base/options.h"

enum health {
    HEALTH_FINE,
    HEALTH_WARNING, /* runs work, but something else does not */
    HEALTH_BROKEN,
};

/* `detail` is what was found or, if all is not fine, what is wrong and how to fix it. */
typedef void doctor_result_handler(enum health health, const char *subject, const char *detail);

/* `gdb` is the user's choice, or NULL. Returns the worst that it reported. */
enum health doctor_check(const cradle_options *options, const char *gdb,
                         doctor_result_handler *on_result);
