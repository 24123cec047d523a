/* Writes text that is safe for a terminal: colours, paths, and quoted source lines. */
#include "host/base/text_buffer.h"

#include <string.h>

#include "host/base/files.h"
#include "host/base/text.h"

enum { LONGEST_QUOTE = 160 };

static const char *const INKS[] = {
    [INK_BOLD] = "\033[1m",    [INK_ERROR] = "\033[1;31m", [INK_WARNING] = "\033[1;35m",
    [INK_NOTE] = "\033[1;36m", [INK_GOOD] = "\033[1;32m",
};
static const char END_OF_INK[] = "\033[0m";

void page_open(struct page *page, bool colour) {
    page->text = g_string_new(NULL);
    page->colour = colour;
    page->folder = g_get_current_dir();
    page->sources = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
}

char *page_close(struct page *page) {
    g_free(page->folder);
    g_hash_table_unref(page->sources);
    return g_string_free(page->text, false);
}

void page_write(struct page *page, enum ink ink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    bool inked = page->colour && ink != INK_PLAIN;
    g_string_append(page->text, inked ? INKS[ink] : "");
    append_printable(page->text, words, strlen(words));
    g_string_append(page->text, inked ? END_OF_INK : "");
}

void page_end_line(struct page *page) {
    g_string_append_c(page->text, '\n');
}

void page_write_lines(struct page *page, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        append_printable(page->text, lines, length);
        page_end_line(page);
        lines += length + (lines[length] == '\n');
    }
}

void page_write_origin(struct page *page, enum ink ink, struct origin origin) {
    g_autofree char *relative = relative_path(origin.file, page->folder);
    const char *path = strlen(relative) < strlen(origin.file) ? relative : origin.file;
    if (origin.line)
        page_write(page, ink, "%s:%u:", path, origin.line);
    else
        page_write(page, ink, "%s:", path);
    page_write(page, INK_PLAIN, " ");
}

/* A case may have come from a pipe, which must not be opened again. */
static const char *source_of(struct page *page, const char *path) {
    char *source = g_hash_table_lookup(page->sources, path);
    if (source)
        return source;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &source, NULL, NULL))
        source = g_strdup("");
    g_hash_table_insert(page->sources, (char *)path, source);
    return source;
}

char *page_source_line(struct page *page, struct origin origin) {
    const char *line = origin.line ? source_of(page, origin.file) : NULL;
    for (unsigned number = 1; line && number < origin.line; number++) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    size_t length = line ? strcspn(line, "\r\n") : 0;
    return g_strdup_printf("%.*s%s", (int)MIN(length, LONGEST_QUOTE), line ?: "",
                           length > LONGEST_QUOTE ? "..." : "");
}

void page_quote(struct page *page, struct origin origin) {
    g_autofree char *line = page_source_line(page, origin);
    if (*line == '\0')
        return;
    page_write(page, INK_PLAIN, "%7u | %s", origin.line, line);
    page_end_line(page);
}
