#include "host/model/program/entry.h"

#include <string.h>

#include "host/base/text_scan.h"

#define MARK "TT_KERNEL"

#define ATTRIBUTES "(?:\\[\\[.*?\\]\\]\\s*)*"
#define SIGNATURE                                                                                  \
    "(?:\\btemplate\\s*<([^<>]*)>\\s*)?" ATTRIBUTES "\\b" MARK "\\s+" ATTRIBUTES                   \
    "void\\s+(\\w+)\\s*\\(([^()]*)\\)"
#define PARAMETER                                                                                  \
    "\\A\\s*" ATTRIBUTES "(?:const\\s+)?(?:std::)?uint32_t\\s+(?:const\\s+)?(\\w+)\\s*\\z"

static GRegex *regex_new(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_MULTILINE, 0, NULL);
}

static struct origin origin_of(const char *path, const GMatchInfo *match) {
    struct origin origin = {g_intern_string(path), 1};
    int start = 0;
    g_match_info_fetch_pos(match, 0, &start, NULL);
    for (const char *code = g_match_info_get_string(match); start-- > 0;)
        origin.line += code[start] == '\n';
    return origin;
}

static bool read_parameters(const GMatchInfo *signature, int group, struct origin origin,
                            GPtrArray *names, GError **error) {
    g_autofree char *list = g_strstrip(g_match_info_fetch(signature, group));
    g_auto(GStrv) parameters = g_strsplit(g_str_equal(list, "void") ? "" : list, ",", -1);
    g_autoptr(GRegex) regex = regex_new(PARAMETER);
    for (char **parameter = parameters; *parameter; parameter++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, *parameter, 0, &match))
            return fail_at(error, origin,
                           "'%s': a parameter of a " MARK " is a named uint32_t with no default",
                           g_strstrip(*parameter));
        g_ptr_array_add(names, g_match_info_fetch(match, 1));
    }
    return true;
}

static struct entry *read_signature(const char *code, struct origin origin, GError **error) {
    g_autoptr(GRegex) regex = regex_new(SIGNATURE);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, code, 0, &match)) {
        fail_at(error, origin, MARK " must mark a void function whose parameters are uint32_t");
        return NULL;
    }
    struct entry *entry = g_new(struct entry, 1);
    *entry =
        (struct entry){g_match_info_fetch(match, 2), origin, g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free)};
    if (!read_parameters(match, 1, origin, entry->template_parameters, error) ||
        !read_parameters(match, 3, origin, entry->parameters, error))
        g_clear_pointer(&entry, entry_free);
    return entry;
}

bool entry_read(const char *path, struct entry **entry, GError **error) {
    g_autofree char *text = scan_read_whole(path);
    if (!strstr(text, MARK))
        return true;
    g_autofree char *uncommented = scan_blank_comments(text);
    g_autofree char *code =
        scan_blank("^[ \\t]*#" SCAN_DIRECTIVE_REST "|" SCAN_LITERAL, uncommented);
    g_autoptr(GRegex) mark = regex_new("\\b" MARK "\\b");
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(mark, code, 0, &match))
        return true;
    struct origin origin = origin_of(path, match);
    if (g_match_info_next(match, NULL))
        return fail_at(error, origin_of(path, match),
                       "a kernel has one " MARK ", and line %u has it already", origin.line);
    *entry = read_signature(code, origin, error);
    return *entry != NULL;
}

void entry_free(struct entry *entry) {
    g_free(entry->name);
    g_ptr_array_unref(entry->template_parameters);
    g_ptr_array_unref(entry->parameters);
    g_free(entry);
}
