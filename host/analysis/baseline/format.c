#include "host/analysis/baseline/format.h"

#include <inttypes.h>
#include <string.h>

#include "host/base/text.h"

#define MAGIC "cradle-baseline"
#define FORMAT_VERSION "1"

enum { MOST_WORDS = 3 };

struct baseline_parser {
    struct origin origin;
    bool has_header;
    struct baseline_entry_list *entries;
    GHashTable *names;
    struct baseline_entry *entry; /* the last */
};

static bool read_header(struct baseline_parser *parser, char **words, size_t count,
                        GError **error) {
    if (count != 2 || !g_str_equal(words[0], MAGIC))
        return fail_at(error, parser->origin,
                       "this is not a baseline: one starts with '" MAGIC " " FORMAT_VERSION "'");
    if (!g_str_equal(words[1], FORMAT_VERSION))
        return fail_at(error, parser->origin,
                       "this baseline has format %s, and this Cradle reads format " FORMAT_VERSION,
                       words[1]);
    parser->has_header = true;
    return true;
}

static bool read_case(struct baseline_parser *parser, const char *word, GError **error) {
    g_autofree char *name = g_uri_unescape_string(word, NULL);
    if (!name)
        return fail_at(error, parser->origin, "a %% in a case's name needs two hexadecimal digits");
    if (g_hash_table_contains(parser->names, name))
        return fail_at(error, parser->origin, "the case %s is here twice", word);
    parser->entry = baseline_entry_new(name);
    parser->entry->line = parser->origin.line;
    list_add(parser->entries, parser->entry);
    g_hash_table_add(parser->names, parser->entry->name);
    return true;
}

static bool read_figure(struct baseline_parser *parser, char **words, GError **error) {
    uint64_t value = 0;
    if (!text_parse_number(words[2], &value))
        return fail_at(error, parser->origin, "'%s' is not a whole number", words[2]);
    if (parser->entry->figures.count == BASELINE_MOST_FIGURES)
        return fail_at(error, parser->origin, "a case may have at most %d figures",
                       BASELINE_MOST_FIGURES);
    if (baseline_entry_find(parser->entry, words[0], words[1]))
        return fail_at(error, parser->origin, "%s %s is here twice", words[0], words[1]);
    baseline_entry_add(parser->entry, words[0], words[1], value);
    return true;
}

static bool read_line(struct baseline_parser *parser, char *line, GError **error) {
    char *words[MOST_WORDS + 1];
    size_t count = 0;
    while (count <= MOST_WORDS && (words[count] = strtok_r(NULL, " \t", &line)))
        count++;
    if (count == 0 || words[0][0] == '#')
        return true;
    if (!parser->has_header)
        return read_header(parser, words, count, error);
    if (parser->entry && !parser->entry->compiler) {
        if (count != 2 || !g_str_equal(words[0], "compiler"))
            return fail_at(error, parser->origin, "'compiler NAME' must follow a case's name");
        parser->entry->compiler = g_strdup(words[1]);
        return true;
    }
    if (count == 2 && g_str_equal(words[0], "case"))
        return read_case(parser, words[1], error);
    if (count == MOST_WORDS && parser->entry)
        return read_figure(parser, words, error);
    return fail_at(error, parser->origin, "expected 'case PATH'%s",
                   parser->entry ? " or 'SUBJECT METRIC VALUE'" : "");
}

bool baseline_parse(const char *path, const char *text, size_t size,
                    struct baseline_entry_list *entries, GError **error) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    struct baseline_parser parser = {
        {g_intern_string(path), 0}, .entries = entries, .names = names};
    if (!g_utf8_validate_len(text, size, NULL)) {
        fail_at(error, parser.origin, "this is not a baseline: it is not UTF-8 text");
        return false;
    }
    g_autofree char *copy = g_strndup(text, size);
    g_auto(GStrv) lines =
        g_regex_split_simple("\\r\\n?|\\n", copy + text_bom_length(copy), G_REGEX_RAW, 0);
    for (char **line = lines; *line; line++) {
        parser.origin.line++;
        if (!read_line(&parser, *line, error))
            return false;
    }
    if (parser.entry && !parser.entry->compiler) {
        fail_at(error, parser.origin, "the file ends before the last case's compiler");
        return false;
    }
    return true;
}

static void format_entry(GString *text, const struct baseline_entry *entry) {
    g_autofree char *name = g_uri_escape_string(entry->name, BASELINE_PLAIN_MARKS "[]:", TRUE);
    g_string_append_printf(text, "\ncase %s\n  compiler %s\n", name, entry->compiler);
    for (unsigned i = 0; i < entry->figures.count; i++) {
        const struct baseline_figure *figure = &entry->figures.items[i];
        g_string_append_printf(text, "  %s %s ", figure->subject, figure->metric);
        if (g_str_equal(figure->metric, BASELINE_METRIC_HASH))
            g_string_append_printf(text, "0x%016" PRIx64 "\n", figure->value);
        else
            g_string_append_printf(text, "%" PRIu64 "\n", figure->value);
    }
}

static int by_name(const void *one, const void *other) {
    return strcmp((*(struct baseline_entry *const *)one)->name,
                  (*(struct baseline_entry *const *)other)->name);
}

char *baseline_format(struct baseline_entry_list *entries) {
    GString *text = g_string_new(MAGIC " " FORMAT_VERSION "\n"
                                       "# Written by 'cradle test --baseline FILE --update'.\n");
    bool has_test = false;
    FOR_EACH (entry, *entries)
        has_test |= strstr(entry->name, BASELINE_TEST_MARK) != NULL;
    if (has_test)
        g_string_append(text, "# Names with '" BASELINE_TEST_MARK "' are written by 'pytest "
                              "--cradle-baseline FILE --cradle-update' or cradle.measure().\n");
    list_sort(entries, by_name);
    FOR_EACH (entry, *entries)
        format_entry(text, entry);
    return g_string_free(text, FALSE);
}
