/* The findings that a case expects, and those that it waives. */
#include <string.h>

#include "host/case/sections.h"

void finding_pattern_free(struct finding_pattern *pattern) {
    g_free(pattern->file);
    g_free(pattern);
}

static bool read_place(const struct reader *reader, const struct item *at,
                       struct finding_pattern *pattern) {
    if (!at)
        return true;
    if (!check_type(reader, at, ITEM_SCALAR))
        return false;
    const char *colon = strrchr(at->text, ':');
    guint64 line = 0;
    pattern->file = colon ? g_strndup(at->text, (size_t)(colon - at->text)) : g_strdup(at->text);
    if (!*pattern->file ||
        (colon && !g_ascii_string_to_unsigned(colon + 1, 10, 1, UINT_MAX, &line, NULL)))
        return refuse(reader, at, "at: '%s' is not a place such as reader.cpp:12", at->text);
    pattern->line = (unsigned)line;
    return true;
}

static bool read_pattern(const struct reader *reader, const struct item *entry,
                         struct finding_pattern *pattern) {
    bool bare = entry->type == ITEM_SCALAR;
    unsigned kind = 0;
    if (!(bare || check_keys(reader, entry, NAMES("kind", "at", "reason"), 1)) ||
        !read_word(reader, bare ? entry : item_get(entry, "kind"), KIND_NAMES + FIRST_KIND_OF_RUN,
                   &kind))
        return false;
    pattern->kind = FIRST_KIND_OF_RUN + kind;
    pattern->origin = entry->origin;
    return check_type(reader, item_get(entry, "reason"), ITEM_SCALAR) &&
           read_place(reader, item_get(entry, "at"), pattern);
}

static bool read_patterns(const struct reader *reader, const char *key, bool need_line,
                          GPtrArray *patterns) {
    const struct item *list = item_get(reader->root, key);
    if (!check_type(reader, list, ITEM_LIST))
        return false;
    FOR_EACH_ITEM (entry, list) {
        struct finding_pattern *pattern = g_new0(struct finding_pattern, 1);
        g_ptr_array_add(patterns, pattern);
        if (!read_pattern(reader, entry, pattern))
            return false;
        if (need_line && pattern->line == 0)
            return refuse(reader, entry,
                          "a waiver needs its place, as in {kind: %s, at: "
                          "\"reader.cpp:12\"}",
                          KIND_NAMES[pattern->kind]);
    }
    return true;
}

bool read_finding_patterns(const struct reader *reader) {
    struct test_case *test_case = reader->test_case;
    return read_patterns(reader, "expected_findings", false, test_case->expected_findings) &&
           read_patterns(reader, "waivers", true, test_case->waivers);
}
