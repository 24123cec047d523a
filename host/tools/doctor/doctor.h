/* Looks at all that a run needs of this machine, and then tries one. */
#pragma once

#include "host/base/options.h"

enum doctor_health {
    DOCTOR_OK,
    DOCTOR_WARNING, /* runs work, but something else does not */
    DOCTOR_FAILED,
};

/* `detail` is what was found or, if all is not fine, what is wrong and how to fix it. */
typedef void doctor_result_handler(enum doctor_health health, const char *subject,
                                   const char *detail);

/* `gdb` is the user's choice, or NULL. Returns the worst that it reported. */
enum doctor_health doctor_check(const cradle_options *options, const char *gdb,
                                doctor_result_handler *on_result);
