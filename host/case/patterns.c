/* The findings that a case expects, and those that it waives. */
#include "host/case/sections.h"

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
    const struct item *at = item_get(entry, "at");
    return check_type(reader, item_get(entry, "reason"), ITEM_SCALAR) &&
           check_type(reader, at, ITEM_SCALAR) &&
           (!at || pattern_set_place(pattern, at->text, reader->error));
}

static bool read_patterns(const struct reader *reader, const char *key, bool are_waivers,
                          struct pattern_list *patterns) {
    const struct item *list = item_get(reader->root, key);
    if (!check_type(reader, list, ITEM_LIST))
        return false;
    FOR_EACH_ITEM (entry, list) {
        struct finding_pattern pattern = {0};
        if (!read_pattern(reader, entry, &pattern) ||
            (are_waivers && !pattern_check_waiver(&pattern, reader->error)))
            return false;
        list_add(patterns, pattern);
    }
    return true;
}

bool read_finding_patterns(const struct reader *reader) {
    struct test_case *test_case = reader->test_case;
    return read_patterns(reader, "expected_findings", false, &test_case->expected_findings) &&
           read_patterns(reader, "waivers", true, &test_case->waivers);
}
