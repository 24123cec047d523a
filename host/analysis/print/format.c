/* Format strings: text with fields of the form {[index][:specification]}. */
#include "host/analysis/print/value.h"

#include <string.h>

enum { MAX_NUMBER = 999 }; /* of an index, a width or a precision */

/* Takes the next character if it is one of these; otherwise returns 0. */
static char take(const char **at, const char *choices) {
    if (!**at || !strchr(choices, **at))
        return 0;
    return *(*at)++;
}

/* A longer number leaves digits behind, which make the field malformed. */
static unsigned take_number(const char **at) {
    unsigned number = 0;
    while (g_ascii_isdigit(**at) && number <= MAX_NUMBER / 10)
        number = number * 10 + (unsigned)g_ascii_digit_value(*(*at)++);
    return number;
}

static void take_style(const char **at, struct print_style *style) {
    static const char aligns[] = "<>^";
    const char *text = *at;
    if (text[0] && text[0] != '}' && text[1] && strchr(aligns, text[1]))
        style->fill = *(*at)++;
    style->align = take(at, aligns);
    style->sign = take(at, "+- ");
    style->alternate = take(at, "#");
    style->zeros = take(at, "0");
    style->width = take_number(at);
    if (take(at, "."))
        style->precision = (int)take_number(at);
    style->type = take(at, "bBcdoxXeEfFgGsp");
}

/* `at` is just past a '{'. Returns the end of the field, or NULL if it printed nothing. */
static const char *print_field(GString *out, const char *at, const struct print_value *arguments,
                               size_t count, size_t *next) {
    struct print_style style = {.fill = ' ', .precision = PRINT_NO_PRECISION};
    size_t index = g_ascii_isdigit(*at) ? take_number(&at) : (*next)++;
    if (take(&at, ":"))
        take_style(&at, &style);
    if (!take(&at, "}") || index >= count)
        return NULL;
    print_value(out, &arguments[index], &style);
    return at;
}

void print_format(GString *out, GBytes *format, const struct print_value *arguments, size_t count) {
    size_t length;
    const char *bytes = g_bytes_get_data(format, &length);
    g_autofree char *text = g_strndup(bytes, length);
    size_t next = 0;

    for (const char *at = text; at && *at;) {
        char first = *at++;
        const char *end = NULL;
        if ((first == '{' || first == '}') && *at == first)
            at++;
        else if (first == '{')
            end = print_field(out, at, arguments, count, &next);

        if (end)
            at = end;
        else
            g_string_append_c(out, first);
    }
}
