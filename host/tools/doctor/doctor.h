/* Looks at all that a run needs of this machine, and then tries one. */
#pragma once

#include "host/base/options.h"

enum health {
    HEALTH_FINE,
    HEALTH_WARNING, /* runs work, but something else does not */
    HEALTH_BROKEN,
};

/* `detail` is what was found or, if all is not fine, what is wrong and how to mend it. */
typedef void symptom_handler(enum health health, const char *subject, const char *detail);

/* `gdb` is the user's choice, or NULL. Returns the worst that it told. */
enum health doctor_examine(const cradle_options *options, const char *gdb, symptom_handler *tell);
