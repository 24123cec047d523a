#include "host/base/text.h"

#include <glib.h>
#include <string.h>

enum { LONGEST_WORD = 64 };

const char *text_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

size_t text_edit_distance(const char *from, const char *to) {
    size_t length = strnlen(from, LONGEST_WORD);
    size_t row[LONGEST_WORD + 1];
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *to; to++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replace = diagonal + (g_ascii_tolower(from[i - 1]) != g_ascii_tolower(*to));
            size_t insert_or_delete = MIN(row[i], row[i - 1]) + 1;
            diagonal = row[i];
            row[i] = MIN(replace, insert_or_delete);
        }
    }
    return row[length];
}

char *text_did_you_mean(const char *word, const char *const *known) {
    size_t length = strlen(word);
    const char *nearest = NULL;
    size_t least = length / 3 + 2;
    for (; length <= LONGEST_WORD && *known; known++) {
        size_t distance = text_edit_distance(word, *known);
        if (distance < least) {
            least = distance;
            nearest = *known;
        }
    }
    return nearest ? g_strdup_printf(" (did you mean '%s'?)", nearest) : g_strdup("");
}

bool text_is_spelt_like(const char *word, const char *known) {
    return strlen(word) <= LONGEST_WORD && 3 * text_edit_distance(word, known) < strlen(known);
}

unsigned text_bom_length(const char *text) {
    static const char MARK[] = "\xEF\xBB\xBF";
    return g_str_has_prefix(text, MARK) ? sizeof MARK - 1 : 0;
}

bool text_parse_number(const char *text, uint64_t *number) {
    bool hexadecimal = g_str_has_prefix(text, "0x");
    return g_ascii_string_to_unsigned(hexadecimal ? text + 2 : text, hexadecimal ? 16 : 10, 0,
                                      UINT64_MAX, number, NULL);
}

/* Formatting characters count as controls: they can reverse the text around them. */
static bool is_printable(gunichar character) {
    return character == '\t' || (g_unichar_validate(character) && !g_unichar_iscntrl(character) &&
                                 g_unichar_type(character) != G_UNICODE_FORMAT);
}

void text_append_printable(GString *text, const char *bytes, size_t size) {
    for (const char *end = bytes + size; bytes < end;) {
        if (is_printable(g_utf8_get_char_validated(bytes, end - bytes))) {
            const char *next = g_utf8_next_char(bytes);
            g_string_append_len(text, bytes, next - bytes);
            bytes = next;
        } else {
            g_string_append_printf(text, "\\x%02x", (unsigned char)*bytes++);
        }
    }
}

char *text_printable(const char *text) {
    GString *escaped = g_string_new(NULL);
    text_append_printable(escaped, text, strlen(text));
    return g_string_free(escaped, FALSE);
}

void *text_copy(const void *text, void *unused) {
    (void)unused;
    return g_strdup(text);
}

size_t text_identifier_length(const char *text) {
    if (g_ascii_isdigit(*text))
        return 0;
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_')
        length++;
    return length;
}

void text_append_shell_word(GString *command, const char *word) {
    static const char PLAIN[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:=@_";
    g_autofree char *quoted = word[strspn(word, PLAIN)] ? g_shell_quote(word) : g_strdup(word);
    g_string_append_printf(command, "%s%s", command->len ? " " : "", quoted);
}
