#include "host/image/dialect.h"

#include "host/base/text_scan.h"

#define FALSE_OPERAND "false(?=\\s*[,)])"
#define FALSE_ASSERTION "\\bstatic_assert\\s*\\(\\s*\\K" FALSE_OPERAND

bool dialect_is_quoted(const char *messages) {
    return g_regex_match_simple("^ *\\d+ \\|(?:.*GCC\\s+unroll|.*" FALSE_ASSERTION
                                "|\\s*" FALSE_OPERAND ")",
                                messages, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static char *replace_all(const char *pattern, const char *text, gssize size, const char *new) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(regex, text, size, 0, new, 0, NULL);
}

/* The pragma is only a hint. A lambda in a template is evaluated only when that is instantiated. */
char *dialect_rewrite(GBytes *source) {
    g_autofree char *rolled =
        replace_all("^#pragma GCC unroll\\b.*[A-Za-z_].*", g_bytes_get_data(source, NULL),
                    (gssize)g_bytes_get_size(source), "");
    return replace_all("(?:" SCAN_LITERAL ")(*SKIP)(*FAIL)|" FALSE_ASSERTION, rolled, -1,
                       "[] { return false; }()");
}
