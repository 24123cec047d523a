#include "host/case/encoding.h"

#include <string.h>

#include "host/base/text.h"

static char *to_utf8(const char *bytes, size_t size) {
    if (size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0)) {
        g_autofree char *text =
            g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
        return text && strlen(text) == size ? g_steal_pointer(&text) : NULL;
    }
    return memchr(bytes, 0, size) ? NULL : g_utf8_make_valid(bytes, (gssize)size);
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
    g_autofree char *text = to_utf8(bytes, size);
    if (!text) {
        fail_at(error, (struct origin){path, 0},
                "this is not text in UTF-8, or in UTF-16 with a byte order mark");
        return NULL;
    }
    return tidy(text + byte_order_mark_length(text));
}
