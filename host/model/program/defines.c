#include "host/model/program/defines.h"

#include <string.h>

#include "host/base/text.h"

static bool is_parameter_list(const char *text) {
    size_t length = strspn(text + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_,. ");
    return *text == '(' && strcmp(text + 1 + length, ")") == 0;
}

const char *define_problem(const char *name, const char *value) {
    size_t length = text_identifier_length(name);
    if (length == 0 || (name[length] && !is_parameter_list(name + length)))
        return "a macro's name has letters, digits and underscores, and no digit in front";
    if (strpbrk(value, "\r\n"))
        return "a macro's value cannot hold a line break";
    g_autofree char *trimmed = g_strchomp(g_strdelimit(g_strdup(value), "\v", ' '));
    return g_str_has_suffix(trimmed, "\\") ? "a macro's value cannot end with a backslash" : NULL;
}

static void undefine(GPtrArray *defines, const char *name) {
    size_t length = text_identifier_length(name);
    for (unsigned i = defines->len; i-- > 0;) {
        const char *define = defines->pdata[i];
        if (text_identifier_length(define) == length && strncmp(define, name, length) == 0)
            g_ptr_array_remove_index(defines, i);
    }
}

bool defines_override(GPtrArray *defines, const GPtrArray *flags, GError **error) {
    for (unsigned i = 0; i < flags->len; i++) {
        const char *flag = flags->pdata[i];
        size_t length = strcspn(flag, "=");
        g_autofree char *name = g_strndup(flag, length);
        const char *value = flag[length] ? flag + length + 1 : "1";
        const char *problem = define_problem(name, value);
        if (problem)
            return fail_input(error, "-D %s: %s", name, problem);
        undefine(defines, name);
        g_ptr_array_add(defines, g_strconcat(name, "=", value, NULL));
    }
    return true;
}
