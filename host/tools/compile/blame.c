#include "host/tools/compile/blame.h"

#include "host/base/files.h"
#include "host/image/diagnose.h"
#include "host/image/strlist.h"
#include "host/tools/compile/scan.h"

enum { MOST_STATEMENTS = 64 };

/* The first error, with the lines before it that say how the compiler got there. */
static char *first_error(const char *messages) {
    g_autofree char *line = scan_first("(" DIAGNOSE_ERROR_LINE ".*)", messages);
    const char *start = line ? strstr(messages, line) : NULL;
    return start ? g_strndup(messages, (size_t)(start - messages) + strlen(line)) : g_strdup("");
}

static char *statement_at(const char *text, uint64_t line) {
    const char *start = text;
    for (; line > 1 && strchr(start, '\n'); line--)
        start = strchr(start, '\n') + 1;
    const char *end = start + strcspn(start, ";{");
    while (start > text && !strchr(";{}", start[-1]))
        start--;
    return g_strndup(start, (size_t)(end - start));
}

static void add_new(GPtrArray *list, const GPtrArray *more) {
    for (unsigned i = 0; i < more->len; i++)
        strlist_add_once(list, more->pdata[i]);
}

/* The statements that the error points at. The text of their files joins `sources`. */
static GPtrArray *blamed_statements(const char *messages, GString *sources) {
    GPtrArray *statements = strlist_new();
    g_autofree char *hal = path_in_share("hal");
    g_autofree char *error = first_error(messages);
    g_autoptr(GPtrArray) places = scan_all("^(\\S.*?:\\d+):\\d+: ", error);
    for (unsigned i = places->len; i-- > 0;) {
        char *path = places->pdata[i];
        char *colon = strrchr(path, ':');
        *colon = '\0';
        if (g_str_has_prefix(path, hal))
            continue;
        g_autofree char *text = scan_read(path);
        g_ptr_array_add(statements, statement_at(text, g_ascii_strtoull(colon + 1, NULL, 10)));
        g_string_append(sources, text);
    }
    return statements;
}

static void add_definitions(GPtrArray *statements, const char *statement, const char *sources) {
    g_autoptr(GPtrArray) names = scan_all("\\b([A-Za-z_]\\w*)\\b(?!\\s*\\()", statement);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *pattern = g_strdup_printf("const(?:expr)? [\\w: ]+ %s\\s*=([^;]*);",
                                                   (const char *)names->pdata[i]);
        g_autoptr(GPtrArray) values = scan_all(pattern, sources);
        add_new(statements, values);
    }
}

GPtrArray *blame_arguments(const char *messages, const char *kernel_source) {
    GPtrArray *arguments = strlist_new();
    g_autoptr(GString) sources = g_string_new(kernel_source);
    g_autoptr(GPtrArray) statements = blamed_statements(messages, sources);
    for (unsigned i = 0; i < MIN(statements->len, MOST_STATEMENTS); i++) {
        const char *statement = statements->pdata[i];
        g_autoptr(GPtrArray) indices =
            scan_all("get_compile_time_arg_val\\(\\s*(\\d+)\\s*\\)", statement);
        g_autoptr(GPtrArray) names = scan_all(SCAN_NAMED_ARG, statement);
        g_autoptr(GPtrArray) spec_names = scan_all("\\bargs::(\\w+)", statement);
        add_new(arguments, indices);
        add_new(arguments, names);
        add_new(arguments, spec_names);
        add_definitions(statements, statement, sources->str);
    }
    return arguments;
}
