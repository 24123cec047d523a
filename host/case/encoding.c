#include "host/case/encoding.h"

#include <string.h>

/* Known by its byte order mark, or else by the zeros around a first character that is ASCII. */
static const char *wide_encoding(const unsigned char *start, size_t size) {
    if (size < 4)
        return NULL;
    bool little = (start[0] == 0xFF && start[1] == 0xFE) || (start[0] && !start[1]);
    if (little)
        return start[2] || start[3] ? "UTF-16LE" : "UTF-32LE";
    if (!start[0])
        return start[1] ? "UTF-16BE" : "UTF-32BE";
    return start[0] == 0xFE && start[1] == 0xFF ? "UTF-16BE" : NULL;
}

static char *to_utf8(const char *bytes, size_t size) {
    const char *encoding = wide_encoding((const unsigned char *)bytes, size);
    g_autofree char *converted = NULL;
    if (encoding)
        bytes = converted = g_convert(bytes, (gssize)size, "UTF-8", encoding, NULL, &size, NULL);
    return bytes && !memchr(bytes, 0, size) ? g_utf8_make_valid(bytes, (gssize)size) : NULL;
}

/* YAML forbids tabs in indentation, even on lines where indentation means nothing. */
static const char *append_indentation(GString *text, const char *line, bool is_json) {
    size_t width = strspn(line, " \t");
    bool means_nothing = is_json || strchr("#\r\n", line[width]);
    for (size_t i = 0; i < width; i++)
        g_string_append_c(text, means_nothing ? ' ' : line[i]);
    return line + width;
}

/* The half of a surrogate pair that a "\uXXXX" at `text` holds, or -1. */
static int surrogate(const char *text, int first) {
    if (text[0] != '\\' || text[1] != 'u')
        return -1;
    int unit = 0;
    for (size_t i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(text[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(text[i]);
    }
    return (unit & 0xFC00) == first ? unit - first : -1;
}

/* JSON writes a character beyond U+FFFF as two escapes, which YAML does not allow. */
static const char *append_json_escape(GString *text, const char *escape) {
    int high = surrogate(escape, 0xD800);
    int low = high < 0 ? -1 : surrogate(escape + 6, 0xDC00);
    if (low >= 0) {
        g_string_append_unichar(text, (gunichar)(0x10000 + (high << 10) + low));
        return escape + 12;
    }
    gssize length = escape[1] == '\\' ? 2 : 1;
    g_string_append_len(text, escape, length);
    return escape + length;
}

static char *tidy(const char *at) {
    GString *text = g_string_new(NULL);
    bool is_json = at[strspn(at, " \t\r\n")] == '{';
    at = append_indentation(text, at, is_json);
    while (*at) {
        if (*at == '\r' || *at == '\n') {
            g_string_append_c(text, '\n');
            at = append_indentation(text, at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1), is_json);
        } else if (is_json && *at == '\\') {
            at = append_json_escape(text, at);
        } else {
            g_string_append_c(text, *at++);
        }
    }
    return g_string_free(text, FALSE);
}

char *decode_text(const char *path, const char *bytes, size_t size, GError **error) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    g_autofree char *text = to_utf8(bytes, size);
    if (!text) {
        fail_at(error, (struct origin){path, 0}, "this is not a text file in UTF-8 or UTF-16");
        return NULL;
    }
    return tidy(text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
}
