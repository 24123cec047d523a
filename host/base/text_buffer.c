/* Writes text that is safe for a terminal: colours, paths, and quoted source lines. */
#include "host/base/text_buffer.h"

#include <string.h>

#include "host/base/files.h"
#include "host/base/text.h"

enum { LONGEST_QUOTE = 160 };

static const char *const COLOURS[] = {
    [COLOUR_BOLD] = "\033[1m",    [COLOUR_ERROR] = "\033[1;31m", [COLOUR_WARNING] = "\033[1;35m",
    [COLOUR_NOTE] = "\033[1;36m", [COLOUR_GOOD] = "\033[1;32m",
};
static const char END_OF_COLOUR[] = "\033[0m";

void text_open(struct text_buffer *out, bool colour) {
    out->text = g_string_new(NULL);
    out->colour = colour;
    out->folder = g_get_current_dir();
    out->sources =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
}

char *text_close(struct text_buffer *out) {
    g_free(out->folder);
    g_hash_table_unref(out->sources);
    return g_string_free(out->text, false);
}

void text_write(struct text_buffer *out, enum colour colour, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    bool coloured = out->colour && colour != COLOUR_PLAIN;
    g_string_append(out->text, coloured ? COLOURS[colour] : "");
    text_append_printable(out->text, words, strlen(words));
    g_string_append(out->text, coloured ? END_OF_COLOUR : "");
}

void text_end_line(struct text_buffer *out) {
    g_string_append_c(out->text, '\n');
}

void text_write_lines(struct text_buffer *out, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        text_append_printable(out->text, lines, length);
        text_end_line(out);
        lines += length + (lines[length] == '\n');
    }
}

void text_write_origin(struct text_buffer *out, enum colour colour, struct origin origin) {
    g_autofree char *relative = path_relative(origin.file, out->folder);
    const char *path = strlen(relative) < strlen(origin.file) ? relative : origin.file;
    if (origin.line)
        text_write(out, colour, "%s:%u:", path, origin.line);
    else
        text_write(out, colour, "%s:", path);
    text_write(out, COLOUR_PLAIN, " ");
}

/* A case may have come from a pipe, which must not be opened again. */
static const GPtrArray *lines_of(struct text_buffer *out, const char *path) {
    GPtrArray *lines = g_hash_table_lookup(out->sources, path);
    if (lines)
        return lines;
    g_autofree char *source = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(path, &source, NULL, NULL);
    g_autofree char **split = g_strsplit(source ?: "", "\n", -1);
    lines = g_ptr_array_new_with_free_func(g_free);
    for (char **line = split; *line; line++)
        g_ptr_array_add(lines, *line);
    g_hash_table_insert(out->sources, (char *)path, lines);
    return lines;
}

char *text_source_line(struct text_buffer *out, struct origin origin) {
    const GPtrArray *lines = origin.line ? lines_of(out, origin.file) : NULL;
    const char *line = lines && origin.line <= lines->len ? lines->pdata[origin.line - 1] : NULL;
    size_t length = line ? strcspn(line, "\r\n") : 0;
    return g_strdup_printf("%.*s%s", (int)MIN(length, LONGEST_QUOTE), line ?: "",
                           length > LONGEST_QUOTE ? "..." : "");
}

void text_quote(struct text_buffer *out, struct origin origin) {
    g_autofree char *line = text_source_line(out, origin);
    if (*line == '\0')
        return;
    text_write(out, COLOUR_PLAIN, "%7u | %s", origin.line, line);
    text_end_line(out);
}
