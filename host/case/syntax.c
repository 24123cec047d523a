#include "host/case/syntax.h"

#include <string.h>

static const char *problem_position(const yaml_parser_t *parser, const char *text) {
    if (parser->error == YAML_READER_ERROR)
        return text + MIN(parser->problem_offset, strlen(text));
    glong characters = MIN((glong)parser->problem_mark.index, g_utf8_strlen(text, -1));
    return g_utf8_offset_to_pointer(text, characters);
}

static const char *line_start(const char *text, const char *at) {
    while (at > text && at[-1] != '\n')
        at--;
    return at;
}

static unsigned line_number(const char *text, const char *at) {
    unsigned line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

/* What pasting brings in. libyaml may notice it only a line later. */
static const char *find_stranger(const char *text, const char *at, const char **name) {
    static const char *const STRANGERS[][2] = {
        {"\xC2\xA0", "a no-break space is not a space"},
        {"```", "a Markdown fence does not belong in it"},
        {" //", "comments start with #"},
    };
    const char *from = line_start(text, at);
    from = line_start(text, from - (from > text));
    for (size_t i = 0; i < G_N_ELEMENTS(STRANGERS); i++) {
        const char *found = g_strstr_len(from, at + strcspn(at, "\n") - from, STRANGERS[i][0]);
        *name = STRANGERS[i][1];
        if (found)
            return found;
    }
    return NULL;
}

bool fail_syntax(const yaml_parser_t *parser, const char *path, const char *text, GError **error) {
    if (parser->error == YAML_MEMORY_ERROR)
        return fail_broken(error, "%s: out of memory", path);
    const char *at = problem_position(parser, text), *name;
    struct origin origin = {path, line_number(text, at)};
    if (*at == '\t')
        return fail_at(error, origin, "YAML is indented with spaces, but here is a tab");

    g_autoptr(GString) cause = g_string_new(parser->problem);
    if (parser->context && parser->context_mark.line + 1 != origin.line)
        g_string_append_printf(cause, ", %s that starts on line %zu", parser->context,
                               parser->context_mark.line + 1);
    const char *stranger = find_stranger(text, at, &name);
    if (stranger)
        g_string_append_printf(cause, " (see line %u: %s)", line_number(text, stranger), name);
    return fail_at(error, origin, "not valid YAML: %s", cause->str);
}
