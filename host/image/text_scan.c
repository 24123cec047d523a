#include "host/image/text_scan.h"

#include <sys/stat.h>

#include "host/base/numbers.h"
#include "host/base/text.h"
#include "host/image/strlist.h"

#define LONGEST_SOURCE (16 * MIB)

static char *skip_string(char *next) {
    for (next++; *next && *next != '"' && *next != '\n'; next++)
        next += next[0] == '\\' && next[1];
    return *next ? next + 1 : next;
}

static char *blank_until(char *next, const char *closing) {
    char *end = strstr(next + 2, closing);
    end = end ? end + strlen(closing) : next + strlen(next);
    for (; next < end; next++)
        *next = *next == '\n' ? '\n' : ' ';
    return end;
}

char *scan_read(const char *path) {
    struct stat status;
    char *text = NULL;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (uint64_t)status.st_size > LONGEST_SOURCE || !g_file_get_contents(path, &text, NULL, NULL))
        return g_strdup("");
    memset(text, ' ', text_bom_length(text));
    for (char *next = text; *next;) {
        if (*next == '"')
            next = skip_string(next);
        else if (next[0] == '/' && (next[1] == '/' || next[1] == '*'))
            next = blank_until(next, next[1] == '/' ? "\n" : "*/");
        else
            next++;
    }
    return text;
}

GPtrArray *scan_all(const char *pattern, const char *text) {
    GPtrArray *captures = strlist_new();
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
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
