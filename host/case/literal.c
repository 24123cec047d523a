#include "host/case/literal.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static int scan_base(const char **text) {
    if (**text != '0')
        return 10;
    char letter = g_ascii_tolower((*text)[1]);
    int base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
    *text += base == 10 ? 0 : 2;
    return base;
}

static bool is_digit(char character, int base) {
    return g_ascii_isxdigit(character) && g_ascii_xdigit_value(character) < base;
}

const char *literal_scan_integer(const char **text, int64_t *value) {
    const char *at = *text;
    int base = scan_base(&at);
    if (base == 10 && at[0] == '0' && (g_ascii_isdigit(at[1]) || at[1] == '_'))
        return "a leading zero may mean octal or decimal: drop it, or write 0o";
    if (!is_digit(*at, base))
        return "a digit is missing";
    for (*value = 0; is_digit(*at, base); at += at[1] == '_' && is_digit(at[2], base) ? 2 : 1) {
        if (__builtin_mul_overflow(*value, base, value) ||
            __builtin_add_overflow(*value, g_ascii_xdigit_value(*at), value))
            return "the number does not fit in 64 bits";
    }
    if (*at == '.')
        return "only whole numbers can be used here";
    if (g_ascii_isalnum(*at) || *at == '_')
        return "a number runs into other characters";
    *text = at;
    return NULL;
}

static bool parse_not_finite(const char *name, double *value) {
    name += *name == '.';
    bool infinite = !g_ascii_strcasecmp(name, "inf") || !g_ascii_strcasecmp(name, "infinity");
    *value = infinite ? INFINITY : NAN;
    return infinite || !g_ascii_strcasecmp(name, "nan");
}

static bool parse_decimal(const char *text, double *value) {
    if (text[strspn(text, "0123456789.eE+-")] || !strpbrk(text, ".eE") || strchr("+-", *text))
        return false;
    char *end;
    *value = g_ascii_strtod(text, &end);
    return !*end && isfinite(*value);
}

bool literal_parse_real(const char *text, double *value) {
    const char *magnitude = text + (*text == '-' || *text == '+');
    if (!parse_not_finite(magnitude, value) && !parse_decimal(magnitude, value))
        return false;
    *value = *text == '-' ? -*value : *value;
    return true;
}
