/* Integers and floats as text, whatever the locale. */
#include "host/analysis/print/value.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_PRECISION = 6,
    MAX_PRECISION = 100,
    DOUBLE_DIGITS = 17,
    LONGEST_FLOAT = 512, /* the 309 digits of the largest double, and MAX_PRECISION */
    FIXED_FROM_EXPONENT = -4,
    FIXED_BELOW_EXPONENT = 16,
};

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

static void repeat(GString *out, char fill, size_t count) {
    while (count--)
        g_string_append_c(out, fill);
}

void print_padded(GString *out, const char *text, size_t length, char default_align,
                  const struct print_style *style) {
    size_t spare = style->width > length ? style->width - length : 0;
    int align = style->align ? style->align : default_align;
    size_t before = align == '>' ? spare : align == '^' ? spare / 2 : 0;
    repeat(out, style->fill, before);
    g_string_append_len(out, text, (gssize)length);
    repeat(out, style->fill, spare - before);
}

static void print_digits(GString *out, bool negative, const char *prefix, const char *digits,
                         const struct print_style *style) {
    g_autoptr(GString) text = g_string_new(negative ? "-" : "");
    if (!negative && is_one_of(style->sign, "+ "))
        g_string_append_c(text, style->sign);
    g_string_append(text, prefix);
    size_t length = text->len + strlen(digits);
    if (style->zeros && !style->align && style->width > length)
        repeat(text, '0', style->width - length);
    g_string_append(text, digits);
    if (g_ascii_isupper(style->type))
        g_string_ascii_up(text);
    print_padded(out, text->str, text->len, '>', style);
}

static void print_integer(GString *out, const struct cradle_print_item *item,
                          const struct print_style *style) {
    unsigned base = is_one_of(style->type, "xX")   ? 16
                    : is_one_of(style->type, "bB") ? 2
                    : style->type == 'o'           ? 8
                                                   : 10;
    uint64_t magnitude = item->value;
    bool negative = item->type == CRADLE_PRINT_SIGNED && (int64_t)magnitude < 0;
    if (negative && style->stream && base != 10) {
        /* A stream shows the two's complement. */
        negative = false;
        if (item->detail < sizeof magnitude)
            magnitude &= (UINT64_C(1) << CHAR_BIT * item->detail) - 1;
    }
    if (negative)
        magnitude = -magnitude;

    const char *prefix = base == 16 ? "0x" : base == 2 ? "0b" : base == 8 && magnitude ? "0" : "";
    char digits[sizeof magnitude * CHAR_BIT + 1] = "";
    char *first = digits + sizeof digits - 1;
    do
        *--first = "0123456789abcdef"[magnitude % base];
    while (magnitude /= base);
    print_digits(out, negative, style->alternate ? prefix : "", first, style);
}

static void write_float(char *digits, double value, char conversion, int precision) {
    char format[16];
    g_snprintf(format, sizeof format, "%%.%d%c", CLAMP(precision, 0, MAX_PRECISION), conversion);
    g_ascii_formatd(digits, LONGEST_FLOAT, format, value);
}

/* The fewest digits that read back as the same value. */
static void write_shortest(char *digits, double value, bool single) {
    int decimals = 0;
    for (; decimals < DOUBLE_DIGITS; decimals++) {
        write_float(digits, value, 'e', decimals);
        double read = g_ascii_strtod(digits, NULL);
        if (single ? (float)read == value : read == value)
            break;
    }
    int exponent = (int)g_ascii_strtoll(strchr(digits, 'e') + 1, NULL, 10);
    if (exponent >= FIXED_FROM_EXPONENT && exponent < FIXED_BELOW_EXPONENT)
        write_float(digits, g_ascii_strtod(digits, NULL), 'f', decimals - exponent);
}

static void print_float(GString *out, double value, bool single, const struct print_style *style) {
    char digits[LONGEST_FLOAT];
    struct print_style shown = *style;
    bool has_precision = style->precision != PRINT_NO_PRECISION;
    if (!isfinite(value)) {
        g_strlcpy(digits, isnan(value) ? "nan" : "inf", sizeof digits);
        shown.zeros = false;
    } else if (is_one_of(style->type, "eEfFgG")) {
        write_float(digits, fabs(value), g_ascii_tolower(style->type),
                    has_precision ? style->precision : DEFAULT_PRECISION);
    } else if (has_precision) {
        write_float(digits, fabs(value), style->fixed ? 'f' : 'g', style->precision);
    } else {
        write_shortest(digits, fabs(value), single);
    }
    print_digits(out, signbit(value), "", digits, &shown);
}

void print_number(GString *out, const struct cradle_print_item *item,
                  const struct print_style *style) {
    union {
        uint64_t bits;
        float single;
        double wide;
    } number = {item->value};

    if (item->type == CRADLE_PRINT_FLOAT)
        print_float(out, number.single, true, style);
    else if (item->type == CRADLE_PRINT_DOUBLE)
        print_float(out, number.wide, false, style);
    else
        print_integer(out, item, style);
}
