#include "host/tools/coverage/statements.h"

#include "host/base/text_scan.h"

enum { MOST_DEPTH = 256 };

/* Patterns for the text before a brace. */
#define CONSTANT "\\bconst(?:expr|eval)\\b(?!\\s*\\()"
#define TYPE "\\A(?:template\\s*<[^{]*>\\s*)?(?:struct|class|union)\\b"
#define FUNCTION "\\([^{]*\\)|\\bMAIN\\b"

/* The text before a statement that is a branch or a loop's body by itself. */
#define CONTROL "\\A(?:else|do|(?:if|for|while|switch)\\b.*\\)|(?:case\\b.*[^:]|default\\s*):)\\z"

#define DECLARATION "\\A(?:static_assert|using|typedef|static|extern|constexpr)\\b|\\(void\\)"
#define ACTION "[(=]|\\+\\+|--|<<|\\b(?:return|break|continue|goto)\\b"

enum pattern { IS_CONSTANT, IS_TYPE, IS_FUNCTION, IS_CONTROL, IS_DECLARATION, IS_ACTION, PATTERNS };
enum scope { SCOPE_OUTER, SCOPE_FUNCTION, SCOPE_CONSTANT };

struct parser {
    const char *next;
    unsigned line, block, depth;
    GRegex *patterns[PATTERNS];
    struct statement_list statements;
};

/* What has been read of a statement. */
struct partial {
    const char *start; /* NULL until it has a character */
    unsigned line;
    int parentheses;
};

static bool matches(const struct parser *parser, enum pattern pattern, struct partial partial) {
    return partial.start && g_regex_match_full(parser->patterns[pattern], partial.start,
                                               parser->next - partial.start, 0, 0, NULL, NULL);
}

static enum scope scope_after(const struct parser *parser, enum scope outer,
                              struct partial heading) {
    if (outer == SCOPE_CONSTANT || matches(parser, IS_CONSTANT, heading))
        return SCOPE_CONSTANT;
    if (matches(parser, IS_TYPE, heading))
        return SCOPE_OUTER;
    return matches(parser, IS_FUNCTION, heading) ? SCOPE_FUNCTION : outer;
}

static void end_statement(struct parser *parser, enum scope scope, struct partial *partial) {
    if (scope == SCOPE_FUNCTION && !matches(parser, IS_DECLARATION, *partial) &&
        matches(parser, IS_ACTION, *partial))
        list_add(&parser->statements,
                 (struct statement){partial->line, parser->line, parser->block});
    *partial = (struct partial){0};
}

/* Only these can end a CONTROL, so no other character needs the pattern. */
static bool ends_control(const struct parser *parser, struct partial partial) {
    char last = parser->next[-1];
    bool may = last == ')' || (last == ':' && *parser->next != ':') ||
               (strchr("eo", last) && g_ascii_isspace(*parser->next));
    return may && partial.parentheses == 0 && matches(parser, IS_CONTROL, partial);
}

static bool read_braces(struct parser *parser, enum scope scope);

/* Braces that hold no statement are an initializer, and so a part of this statement. */
static bool read_inner(struct parser *parser, enum scope scope, struct partial *partial) {
    unsigned outer_block = parser->block++;
    parser->depth++;
    bool has_statements = read_braces(parser, scope_after(parser, scope, *partial));
    parser->depth--;
    bool is_body = has_statements || !partial->start || *partial->start == '{' ||
                   (scope != SCOPE_FUNCTION && matches(parser, IS_FUNCTION, *partial));
    parser->block = is_body ? parser->block + 1 : outer_block;
    if (is_body && partial->parentheses == 0)
        *partial = (struct partial){0};
    return has_statements;
}

/* Up to the closing brace. Returns whether there was a statement. */
static bool read_braces(struct parser *parser, enum scope scope) {
    struct partial partial = {0};
    bool has_statements = false, is_controlled = false;
    for (char c; (c = *parser->next);) {
        if (!partial.start && !g_ascii_isspace(c) && c != '#')
            partial = (struct partial){.start = parser->next, .line = parser->line};
        parser->next++;
        parser->line += c == '\n';
        parser->block += c == '#';
        partial.parentheses += (c == '(') - (c == ')');
        if (c == '}')
            break;
        if (c == '{' && parser->depth < MOST_DEPTH) {
            has_statements |= read_inner(parser, scope, &partial);
            is_controlled &= partial.start != NULL;
        } else if (c == ';' && partial.parentheses <= 0) {
            end_statement(parser, scope, &partial);
            parser->block += is_controlled;
            has_statements = true;
            is_controlled = false;
        } else if (ends_control(parser, partial)) {
            partial = (struct partial){0};
            parser->block++;
            is_controlled = true;
        }
    }
    return has_statements;
}

struct statement_list statements_read(const char *path) {
    static const char *const SOURCES[PATTERNS] = {CONSTANT, TYPE,        FUNCTION,
                                                  CONTROL,  DECLARATION, ACTION};
    g_autofree char *text = scan_read(path);
    g_autofree char *code = scan_blank("^[ \\t]*#\\K" SCAN_DIRECTIVE_REST "|" SCAN_LITERAL, text);
    struct parser parser = {code, .line = 1};
    for (enum pattern i = 0; i < PATTERNS; i++)
        parser.patterns[i] = g_regex_new(SOURCES[i], G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    while (*parser.next) /* the branches of an #if may each close the same brace */
        read_braces(&parser, SCOPE_OUTER);
    for (enum pattern i = 0; i < PATTERNS; i++)
        g_regex_unref(parser.patterns[i]);
    return parser.statements;
}
