#include "host/base/error.h"

#include <errno.h>

#include "host/base/text.h"

/* Declares `name` as the text that the enclosing function's format and arguments give. */
#define FORMATTED(name, format)                                                                    \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *name = g_strdup_vprintf(format, arguments);                                   \
    va_end(arguments)

char *origin_text(struct origin origin) {
    return origin.line ? g_strdup_printf("%s:%u", origin.file, origin.line) : g_strdup(origin.file);
}

char *origin_brief(struct origin origin) {
    return origin.line ? g_strdup_printf("line %u", origin.line) : g_strdup(origin.file);
}

bool fail_at(GError **error, struct origin origin, const char *format, ...) {
    FORMATTED(cause, format);
    g_autofree char *place = origin_text(origin);
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%s: %s", place, cause);
    g_string_replace(message, "\n", "\\x0a", 0); /* a name must not start a line of its own */
    return fail_input(error, "%s", message->str);
}

bool fail_unknown_word(GError **error, struct origin origin, const char *what, const char *word,
                       const char *const *known) {
    g_autofree char *hint = text_did_you_mean(word, known);
    g_autofree char *choices = g_strjoinv(", ", (char **)known);
    if (*hint || !*choices)
        return fail_at(error, origin, "unknown %s '%s'%s", what, word, hint);
    return fail_at(error, origin, "unknown %s '%s'; the choices are: %s", what, word, choices);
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
