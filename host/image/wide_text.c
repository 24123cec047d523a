#include "host/image/wide_text.h"

#include <stdio.h>
#include <string.h>

/* A source starts with a byte order mark, or with ASCII, whose wide forms hold a zero byte. */
static bool is_wide(const char *path) {
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    char start[2];
    bool whole = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return whole && (memchr(start, 0, sizeof start) || memcmp(start, "\xFF\xFE", 2) == 0 ||
                     memcmp(start, "\xFE\xFF", 2) == 0);
}

bool wide_text_refuse(const char *path, GError **error) {
    return !is_wide(path) ||
           fail_input(error,
                      "%s:1:1: error: this file is in UTF-16 or UTF-32, which the compiler cannot "
                      "read: save it as UTF-8",
                      path);
}

void wide_text_explain(GError *failure) {
    g_autoptr(GRegex) first_line =
        g_regex_new("^(.*?):1:\\d+: (error|warning): ", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GError) cause = NULL;
    g_regex_match(first_line, failure->message, 0, &match);
    for (; !cause && g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *path = g_match_info_fetch(match, 1);
        wide_text_refuse(path, &cause);
    }
    if (cause) {
        g_free(failure->message);
        failure->message = g_strdup(cause->message);
    }
}
