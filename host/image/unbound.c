#include "host/image/unbound.h"

#include "host/base/text.h"

#define SPACE "(?<space>args|dfb|tensor|sem|scratch)"
#define PLACE "^(?<place>\\S[^\\n]*?:\\d+:\\d+): error: "

#define QUOTED_LINE ".*\\n(?<line> +\\d+ \\|.*)"
#define NAME_ON_LINE(space) "(?=.*\\n.*\\b(?<space>" space ")::(?!get_token_if_present))"

/* A kernel that gets no namespaces may have one of its own, so these are for the others. */
static const char *const UNKNOWN_MEMBERS[] = {
    PLACE "'(?<name>\\w+)' is not a member of '" SPACE "'",
    PLACE "'(?<name>\\w+)' in namespace '" SPACE "' does not name",
    NULL,
};

/*
 * Where a whole namespace is unknown, only the quoted line has the names. So it is where the class
 * is, which would come with the binding.
 */
static const char *const UNDECLARED[] = {
    PLACE "'" SPACE "' (?:has not been|was not|is not a class,|does not name a type)" QUOTED_LINE,
    PLACE "'DataflowBuffer' (?:was not|does not)" NAME_ON_LINE("dfb") QUOTED_LINE,
    PLACE "'Scratchpad' (?:was not|does not)" NAME_ON_LINE("scratch") QUOTED_LINE,
    PLACE "(?:there are no arguments to )?'(?<function>get_(?:common_|compile_time_)?vararg|"
          "get_num_compile_time_varargs)' (?:was not declared|that depend)",
    NULL,
};

static const char *const EXPLAINED[] = {
    PLACE "the kernel uses (?:" SPACE "::(?<name>\\w+)|(?<function>\\w+)), which ", NULL};

static const char *group(const GMatchInfo *match, const char *name) {
    g_autofree char *text = g_match_info_fetch_named(match, name);
    return text && *text ? g_intern_string(text) : NULL;
}

static void add_once(struct unbound_list *names, struct unbound_name name) {
    FOR_EACH (other, *names) {
        if (other.spelling == name.spelling)
            return;
    }
    list_add(names, name);
}

/* tensor::NAME_t is the type of tensor::NAME. */
static void add_name(struct unbound_list *names, const char *space, const char *name,
                     const char *place) {
    enum binding_kind kind = 0;
    while (kind < UNBOUND_ARG && !g_str_equal(BINDING_NAMESPACES[kind], space))
        kind++;
    bool is_type = kind == BINDING_TENSOR && g_str_has_suffix(name, "_t");
    g_autofree char *own = g_strndup(name, strlen(name) - (is_type ? strlen("_t") : 0));
    g_autofree char *spelling = g_strconcat(space, "::", own, NULL);
    bool is_function = g_str_equal(name, "get_token_if_present");
    add_once(names, (struct unbound_name){kind, is_function ? NULL : g_intern_string(own),
                                          g_intern_string(is_function ? name : spelling), place});
}

static void add_from_line(struct unbound_list *names, const char *space, const char *line,
                          const char *place) {
    g_autofree char *pattern = g_strdup_printf("\\b%s\\s*::\\s*(?<name>\\w+)", space);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        add_name(names, space, group(match, "name"), place);
}

static void add_from_error(struct unbound_list *names, const GMatchInfo *match) {
    const char *place = group(match, "place"), *space = group(match, "space");
    if (!space)
        add_once(names, (struct unbound_name){UNBOUND_ARG, NULL, group(match, "function"), place});
    else if (group(match, "name"))
        add_name(names, space, group(match, "name"), place);
    else
        add_from_line(names, space, group(match, "line"), place);
}

static void add_matches(struct unbound_list *names, const char *const *patterns,
                        const char *messages) {
    for (; *patterns; patterns++) {
        g_autoptr(GRegex) regex = g_regex_new(*patterns, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regex, messages, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL))
            add_from_error(names, match);
    }
}

struct unbound_list unbound_find(const char *messages) {
    struct unbound_list names = {0};
    add_matches(&names, EXPLAINED, messages);
    return names;
}

static char *spelling_hint(const struct kernel *kernel, struct unbound_name unbound) {
    static const struct kernel_spec NONE;
    const struct kernel_spec *spec = kernel->spec ?: &NONE;
    AUTO_LIST struct name_list known = {0};
    if (unbound.kind == UNBOUND_ARG) {
        FOR_EACH (arg, kernel->named_compile_time_args)
            list_add(&known, arg.name);
        FOR_EACH (arg, spec->args)
            list_add(&known, arg.name);
    }
    FOR_EACH (binding, spec->bindings) {
        if (binding.kind == unbound.kind)
            list_add(&known, binding.name);
    }
    list_add(&known, NULL);
    return text_did_you_mean(unbound.name, known.items);
}

static void append_advice(GString *text, const struct kernel *kernel, struct unbound_name unbound) {
    bool is_arg = unbound.kind == UNBOUND_ARG;
    bool from_case = kernel->origin.line > 0;
    g_autofree char *hint = unbound.name ? spelling_hint(kernel, unbound) : NULL;
    if (!kernel->spec && !from_case)
        g_string_append(text, "only a Metal 2.0 kernel has: launch it by a ProgramSpec");
    else if (!unbound.name || (is_arg && kernel_has_named_arg(kernel, unbound.name)))
        g_string_append(text, "only a Metal 2.0 kernel has: add 'bindings: {}' to its entry");
    else
        g_string_append_printf(text, "it is not given%s: %s", hint,
                               is_arg ? spec_advice_on_arg(kernel, ARG_LISTS)
                                      : spec_advice_on_binding(kernel, unbound.kind));
}

void unbound_explain(const struct kernel *kernel, GError *error) {
    AUTO_LIST struct unbound_list names = {0};
    if (kernel->spec)
        add_matches(&names, UNKNOWN_MEMBERS, error->message);
    add_matches(&names, UNDECLARED, error->message);
    if (names.count == 0)
        return;
    GString *text = g_string_new("");
    FOR_EACH (unbound, names) {
        g_string_append_printf(text, "%s%s: error: the kernel uses %s, which ",
                               text->len ? "\n" : "", unbound.place, unbound.spelling);
        append_advice(text, kernel, unbound);
    }
    g_free(error->message);
    error->message = g_string_free(text, FALSE);
}
