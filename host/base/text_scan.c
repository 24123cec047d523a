#include "host/base/text_scan.h"

#include <sys/stat.h>

#include "host/base/numbers.h"
#include "host/base/text.h"

#define LONGEST_SOURCE (16 * MIB)
#define COMMENT "//[^\\n]*+|/\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)?"

static GRegex *regex_new(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
}

char *scan_blank(const char *pattern, const char *text) {
    char *blanked = g_strdup(text);
    g_autoptr(GRegex) regex = regex_new(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int at = 0, end = 0;
        for (g_match_info_fetch_pos(match, 0, &at, &end); at < end; at++)
            blanked[at] = text[at] == '\n' ? '\n' : ' ';
    }
    return blanked;
}

char *scan_blank_comments(const char *source) {
    g_autofree char *text = g_strdup(source);
    for (char *end = text; (end = strchr(end, '\r')); end++) /* a line ends there for GCC too */
        *end = end[1] == '\n' ? '\r' : '\n';
    char *code = scan_blank("(?:" SCAN_LITERAL ")(*SKIP)(*FAIL)|" COMMENT, text);
    return memset(code, ' ', text_bom_length(code));
}

char *scan_read_whole(const char *path) {
    struct stat status;
    char *text = NULL;
    gsize size = 0;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (uint64_t)status.st_size > LONGEST_SOURCE || !g_file_get_contents(path, &text, &size, NULL))
        return g_strdup("");
    for (char *nul = text; (nul = memchr(nul, 0, size - (gsize)(nul - text)));)
        *nul = ' ';
    return text;
}

char *scan_read(const char *path) {
    g_autofree char *text = scan_read_whole(path);
    return scan_blank_comments(text);
}

GPtrArray *scan_all(const char *pattern, const char *text) {
    GPtrArray *captures = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex = regex_new(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(captures, g_match_info_fetch(match, 1));
    return captures;
}

char *scan_first(const char *pattern, const char *text) {
    g_autoptr(GPtrArray) captures = scan_all(pattern, text);
    return captures->len ? g_strdup(captures->pdata[0]) : NULL;
}

const char *scan_to_line(const char *text, unsigned line) {
    for (; line > 1 && strchr(text, '\n'); line--)
        text = strchr(text, '\n') + 1;
    return text;
}
