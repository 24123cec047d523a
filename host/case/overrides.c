#include "host/case/overrides.h"

#include <inttypes.h>
#include <string.h>

#include "host/base/text.h"
#include "host/case/expression.h"

/* Up to the next comma that is outside parentheses. */
static size_t part_length(const char *text) {
    size_t length = 0;
    for (int depth = 0; text[length] && (text[length] != ',' || depth > 0); length++)
        depth += (text[length] == '(') - (text[length] == ')');
    return length;
}

/* If the part starts with "NAME=", takes that as the name. Returns the value's text. */
static const char *take_name(const char *part, const char **name) {
    size_t length = text_identifier_length(part);
    const char *equals = part + length + strspn(part + length, " ");
    if (length == 0 || equals[0] != '=' || equals[1] == '=')
        return part;
    g_autofree char *copy = g_strndup(part, length);
    *name = g_intern_string(copy);
    return equals + 1 + strspn(equals + 1, " ");
}

static void add_once(struct override_list *overrides, struct override added) {
    FOR_EACH (override, *overrides) {
        if (override.name == added.name && override.value == added.value)
            return;
    }
    list_add(overrides, added);
}

static bool parse_flag(const char *flag, struct override_list *overrides, GError **error) {
    struct override override = {0};
    for (const char *rest = flag;; rest++) {
        g_autofree char *part = g_strndup(rest, part_length(rest));
        rest += strlen(part);
        const char *value = take_name(g_strstrip(part), &override.name);
        if (!override.name || !*value)
            return fail_input(error, "--set takes NAME=VALUE, not '%s'", flag);
        g_autofree char *problem = NULL;
        if (!expression_evaluate(value, &(struct expression_scope){0}, &override.value, &problem))
            return fail_input(error, "--set %s: '%s': %s", override.name, value, problem);
        add_once(overrides, override);
        if (!*rest)
            return true;
    }
}

bool overrides_parse(const GPtrArray *flags, struct override_list *overrides, GError **error) {
    for (unsigned i = 0; i < flags->len; i++) {
        if (!parse_flag(flags->pdata[i], overrides, error))
            return false;
    }
    return true;
}

const struct override *overrides_find(struct override_list overrides, const char *name) {
    for (unsigned i = 0; i < overrides.count; i++) {
        if (g_str_equal(overrides.items[i].name, name))
            return &overrides.items[i];
    }
    return NULL;
}

bool overrides_check_names(struct override_list overrides, const GPtrArray *constants,
                           const char *owner, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_copy((GPtrArray *)constants, NULL, NULL);
    g_ptr_array_add(names, NULL);
    const char *const *known = (const char *const *)names->pdata;
    FOR_EACH (override, overrides) {
        if (g_strv_contains(known, override.name))
            continue;
        g_autofree char *hint = text_did_you_mean(override.name, known);
        return fail_input(error, "--set: %s '%s' among its constants%s", owner, override.name,
                          hint);
    }
    return true;
}

static int by_name(const void *one, const void *other) {
    return strcmp(((const struct override *)one)->name, ((const struct override *)other)->name);
}

char *overrides_text(struct override_list overrides) {
    AUTO_LIST struct override_list sorted = {0};
    list_extend(&sorted, overrides.items, overrides.count);
    list_sort(&sorted, by_name);
    GString *text = g_string_new(NULL);
    FOR_EACH (override, sorted)
        g_string_append_printf(text, "%s%s=%" PRId64, text->len ? "," : "", override.name,
                               override.value);
    return g_string_free(text, overrides.count == 0);
}
