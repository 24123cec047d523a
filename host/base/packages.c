#include "host/base/packages.h"

#include <glib.h>

enum { NEED_COLUMN = 2, FIRST_PACKAGE_COLUMN = 3 };

/* Built in, so that it can advise when Cradle's own files are lost. */
extern const char PACKAGE_LIST[] __attribute__((visibility("hidden")));
__asm__(".pushsection .rodata\n"
        "PACKAGE_LIST:\n"
        ".incbin \"packages.txt\"\n"
        ".byte 0\n"
        ".popsection");

static char *describe(char **packages, unsigned major) {
    g_autofree char *version = g_strdup_printf("%u", major);
    g_autofree char *others = g_strjoinv(" or ", packages + 1);
    GString *text = g_string_new(packages[0]);
    if (*others)
        g_string_append_printf(text, " (or else %s)", others);
    g_string_replace(text, "MAJOR", version, 0);
    return g_string_free(text, FALSE);
}

char *packages_for(const char *need, unsigned major) {
    g_auto(GStrv) lines = g_strsplit(PACKAGE_LIST, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_regex_split_simple("\\s+", *line, 0, 0);
        if (**line != '#' && g_strv_length(words) > FIRST_PACKAGE_COLUMN &&
            g_str_equal(words[NEED_COLUMN], need))
            return describe(words + FIRST_PACKAGE_COLUMN, major);
    }
    return g_strconcat("that has ", need, NULL);
}
