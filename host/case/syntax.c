#include "host/case/syntax.h"

#include <string.h>

#include "host/base/text.h"

/* Tabs before nothing, a comment or the brace that opens the file indent nothing. */
#define IDLE_TABS                                                                                  \
    "(?:\\A(?:\\xEF\\xBB\\xBF)?|[\\r\\n])\\K *+\\t[ \\t]*+(?=[#\\r\\n]|\\z)|"                      \
    "\\A(?:\\xEF\\xBB\\xBF)?\\K\\s++(?=\\{)"

/* As JSON writes a character beyond U+FFFF, and not after an escaped backslash. */
#define SURROGATE_PAIR                                                                             \
    "\\\\\\\\(*SKIP)(*FAIL)|\\\\u(?i:d[89ab][[:xdigit:]]{2})\\\\u(?i:d[c-f][[:xdigit:]]{2})"

/* libyaml checks the characters even of a comment. A byte order mark is left to it. */
#define BEYOND_ASCII "(?<=[\\x01-\\x7F])[\\x80-\\xFF]++"

static char *tabs_to_spaces(const char *text) {
    return g_strdelimit(g_strdup(text), "\t", ' ');
}

static char *join_surrogates(const char *text) {
    gunichar2 pair[] = {(gunichar2)g_ascii_strtoull(text + strlen("\\u"), NULL, 16),
                        (gunichar2)g_ascii_strtoull(text + strlen("\\uD800\\u"), NULL, 16)};
    return g_utf16_to_utf8(pair, G_N_ELEMENTS(pair), NULL, NULL, NULL);
}

static char *mark_malformed(const char *text) {
    return g_utf8_make_valid(text, -1);
}

static const struct respelling {
    const char *pattern;
    char *(*respell)(const char *text);
} RESPELLINGS[] = {
    {IDLE_TABS, tabs_to_spaces},
    {SURROGATE_PAIR, join_surrogates},
    {BEYOND_ASCII, mark_malformed},
};

static gboolean append_respelt(const GMatchInfo *match, GString *result, void *respelling) {
    g_autofree char *found = g_match_info_fetch(match, 0);
    g_autofree char *respelt = ((const struct respelling *)respelling)->respell(found);
    g_string_append(result, respelt);
    return FALSE;
}

GString *syntax_respell(const char *bytes, size_t size) {
    size_t length = strnlen(bytes, size);
    g_autofree char *text = g_strndup(bytes, length);
    for (size_t i = 0; i < G_N_ELEMENTS(RESPELLINGS); i++) {
        g_autoptr(GRegex) regex = g_regex_new(RESPELLINGS[i].pattern, G_REGEX_RAW, 0, NULL);
        g_autofree char *before = text;
        text = g_regex_replace_eval(regex, before, -1, 0, 0, append_respelt,
                                    (void *)&RESPELLINGS[i], NULL);
    }
    return g_string_append_len(g_string_new(text), bytes + length, (gssize)(size - length));
}

/* As much as libyaml has decoded, in UTF-8. */
static char *decoded_text(const yaml_parser_t *parser, const GString *input) {
    static const char *const ENCODINGS[] = {
        [YAML_ANY_ENCODING] = "UTF-8",
        [YAML_UTF8_ENCODING] = "UTF-8",
        [YAML_UTF16LE_ENCODING] = "UTF-16LE",
        [YAML_UTF16BE_ENCODING] = "UTF-16BE",
    };
    return g_convert(input->str, (gssize)parser->offset, "UTF-8", ENCODINGS[parser->encoding], NULL,
                     NULL, NULL)
               ?: g_strdup("");
}

static const char *problem_position(const yaml_parser_t *parser, const char *text) {
    if (parser->error == YAML_READER_ERROR)
        return text + strlen(text);
    glong characters = MIN((glong)parser->problem_mark.index, g_utf8_strlen(text, -1));
    return g_utf8_offset_to_pointer(text, characters);
}

static bool ends_line(const char *at) {
    return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}

static const char *line_start(const char *text, const char *at) {
    while (at > text && !ends_line(at - 1))
        at--;
    return at;
}

static unsigned line_number(const char *text, const char *at) {
    unsigned line = 1;
    for (; text < at; text++)
        line += ends_line(text);
    return line;
}

/* Characters that come with pasted text. libyaml may notice it only two lines later. */
static const char *find_pasted(const char *text, const char *at, const char **name) {
    static const char *const PASTED[][2] = {
        {"\xC2\xA0", "a no-break space is not a space"},
        {"```", "a Markdown fence does not belong in it"},
        {" //", "comments start with #"},
        {"// ", "comments start with #"},
    };
    const char *from = line_start(text, at);
    for (int back = 0; back < 2 && from > text; back++)
        from = line_start(text, from - 1);
    for (size_t i = 0; i < G_N_ELEMENTS(PASTED); i++) {
        const char *found = g_strstr_len(from, at + strcspn(at, "\r\n") - from, PASTED[i][0]);
        *name = PASTED[i][1];
        if (found)
            return found;
    }
    return NULL;
}

bool syntax_fail(const yaml_parser_t *parser, const char *path, const GString *input,
                 GError **error) {
    if (parser->error == YAML_MEMORY_ERROR)
        return fail_broken(error, "%s: out of memory", path);
    g_autofree char *decoded = decoded_text(parser, input);
    const char *text = decoded + text_bom_length(decoded);
    const char *at = problem_position(parser, text), *name;
    struct origin origin = {path, line_number(text, at)};
    bool is_control = parser->problem_value > 0 && strstr(parser->problem, "control");
    if (parser->error == YAML_READER_ERROR && !is_control)
        return fail_at(error, origin,
                       "this is not text in UTF-8, or in UTF-16 with a byte order mark: %s",
                       parser->problem);
    if (*at == '\t')
        return fail_at(error, origin, "YAML is indented with spaces, but here is a tab");

    g_autoptr(GString) cause = g_string_new(parser->problem);
    if (parser->context && parser->context_mark.line + 1 != origin.line)
        g_string_append_printf(cause, ", %s that starts on line %zu", parser->context,
                               parser->context_mark.line + 1);
    const char *pasted = find_pasted(text, at, &name);
    if (pasted)
        g_string_append_printf(cause, " (see line %u: %s)", line_number(text, pasted), name);
    return fail_at(error, origin, "not valid YAML: %s", cause->str);
}
