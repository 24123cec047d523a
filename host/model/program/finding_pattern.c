#include "host/model/program/finding_pattern.h"

bool pattern_set_place(struct finding_pattern *pattern, const char *at, GError **error) {
    const char *colon = strrchr(at, ':');
    guint64 line = 0;
    g_autofree char *file = colon ? g_strndup(at, (size_t)(colon - at)) : g_strdup(at);
    if (!*file || (colon && !g_ascii_string_to_unsigned(colon + 1, 10, 1, UINT_MAX, &line, NULL)))
        return fail_at(error, pattern->origin, "at: '%s' is not a place such as reader.cpp:12", at);
    pattern->file = g_intern_string(file);
    pattern->line = (unsigned)line;
    return true;
}

bool pattern_check_waiver(const struct finding_pattern *pattern, GError **error) {
    return pattern->line > 0 ||
           fail_at(error, pattern->origin,
                   "a waiver needs its place, as in {kind: %s, at: \"reader.cpp:12\"}",
                   KIND_NAMES[pattern->kind]);
}
