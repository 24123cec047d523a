#include "host/base/error.h"

#include <errno.h>

/* Declares `name` as the text that the enclosing function's format and arguments give. */
#define FORMATTED(name, format)                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *name = g_strdup_vprintf(format, arguments);                                   \
    va_end(arguments)

bool fail_at(GError **error, struct origin origin, const char *format, ...) {
    FORMATTED(cause, format);
    if (origin.line == 0)
        return fail_input(error, "%s: %s", origin.file, cause);
    return fail_input(error, "%s:%u: %s", origin.file, origin.line, cause);
}

bool fail_input(GError **error, const char *format, ...) {
    FORMATTED(message, format);
    g_set_error_literal(error, CRADLE_ERROR, CRADLE_BAD_INPUT, message);
    return false;
}

bool fail_broken(GError **error, const char *format, ...) {
    FORMATTED(message, format);
    g_set_error_literal(error, CRADLE_ERROR, CRADLE_BROKEN, message);
    return false;
}

bool fail_errno(GError **error, const char *format, ...) {
    const char *cause = g_strerror(errno);
    FORMATTED(message, format);
    return fail_broken(error, "%s: %s", message, cause);
}

enum cradle_status error_status(const GError *error) {
    return error->domain == CRADLE_ERROR ? (enum cradle_status)error->code : CRADLE_BROKEN;
}
