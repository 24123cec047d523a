#include "host/image/spec_macros.h"

#include "host/image/strlist.h"
#include "host/model/program/spec.h"

#define BYTE_OFFSET(words) ((words) * (unsigned)sizeof(uint32_t))

static void append_arg(GString *list, const struct kernel_spec *spec, const struct spec_arg *arg) {
    unsigned offset = BYTE_OFFSET(spec_arg_offset(spec, arg->list, arg));
    const char *type = arg->list == ARGS_COMMON ? "Crta" : "Rta";
    g_string_append_printf(list, "X(%s, ::experimental::", arg->name);
    if (arg->list == ARGS_COMPILE_TIME) {
        g_string_append_printf(list, "CtaVal<::std::array<::uint32_t, %u>>{{", arg->size);
        FOR_EACH (word, arg->words)
            g_string_append_printf(list, "%uu,", word);
        g_string_append(list, "}}) ");
    } else if (arg->is_array) {
        g_string_append_printf(list, "%sArrayArg<::uint32_t, %u>{%u}) ", type, arg->size, offset);
    } else {
        g_string_append_printf(list, "%sArg<::uint32_t>{%u}) ", type, offset);
    }
}

static void add_args(GPtrArray *macros, const struct kernel *kernel) {
    g_autoptr(GString) list = g_string_new("");
    FOR_EACH (arg, kernel->named_compile_time_args)
        g_string_append_printf(list, "X(%s, ::experimental::CtaVal<::uint32_t>{%uu}) ", arg.name,
                               arg.value);
    for (unsigned i = 0; i < kernel->spec->args.count; i++)
        append_arg(list, kernel->spec, &kernel->spec->args.items[i]);
    if (list->len > 0)
        strlist_printf(macros, "CRADLE_NAMED_ARGS(X)=%s", list->str);
}

static void append_binding(GString *list, const struct kernel *kernel,
                           const struct binding *binding) {
    unsigned common = spec_common_offset(kernel->spec, binding);
    g_string_append_printf(list, "X(%s, ", binding->name);
    if (binding->tensor)
        g_string_append_printf(list, "%u, %u) ", spec_compile_time_offset(kernel, binding),
                               BYTE_OFFSET(common));
    else if (binding->kind == BINDING_SCRATCH)
        g_string_append_printf(list, "%u, %u, %u) ", common, binding->number,
                               binding->has_format ? (unsigned)binding->format : NO_FORMAT);
    else
        g_string_append_printf(list, "%u) ", binding->number);
}

static void append_sequence(GString *list, const struct binding *sequence) {
    g_string_append_printf(list, "X(%s, ", sequence->name);
    for (unsigned i = 0; i < sequence->members.count; i++)
        g_string_append_printf(list, i ? ", %s" : "%s", sequence->members.items[i]);
    g_string_append(list, ") ");
}

static void add_bindings(GPtrArray *macros, const struct kernel *kernel, enum binding_kind kind) {
    g_autoptr(GString) list = g_string_new(""), sequences = g_string_new("");
    for (unsigned i = 0; i < kernel->spec->bindings.count; i++) {
        const struct binding *binding = &kernel->spec->bindings.items[i];
        if (binding->kind != kind)
            continue;
        if (kind == BINDING_TENSOR && !binding->tensor)
            append_sequence(sequences, binding);
        else
            append_binding(list, kernel, binding);
    }
    g_autofree char *space = g_ascii_strup(BINDING_NAMESPACES[kind], -1);
    if (list->len > 0)
        strlist_printf(macros, "CRADLE_%s_BINDINGS(X)=%s", space, list->str);
    if (sequences->len > 0)
        strlist_printf(macros, "CRADLE_TENSOR_SEQUENCES(X)=%s", sequences->str);
}

static char *fetch_all(const GPtrArray *names) {
    GString *list = g_string_new("");
    for (unsigned i = 0; i < names->len; i++)
        g_string_append_printf(list, "%sget_arg(args::%s)", i ? ", " : "",
                               (const char *)names->pdata[i]);
    return g_string_free(list, FALSE);
}

static void add_entry(GPtrArray *macros, const struct entry *entry) {
    g_autofree char *constants = fetch_all(entry->template_parameters);
    g_autofree char *values = fetch_all(entry->parameters);
    strlist_printf(macros, "CRADLE_ENTRY_CALL=::%s%s%s%s(%s)", entry->name, *constants ? "<" : "",
                   constants, *constants ? ">" : "", values);
}

void spec_macros_add(GPtrArray *macros, const struct kernel *kernel) {
    if (!kernel->spec)
        return;
    add_args(macros, kernel);
    for (enum binding_kind kind = 0; kind < BINDING_KINDS; kind++)
        add_bindings(macros, kernel, kind);
    strlist_printf(macros, "CRADLE_COMPILE_TIME_VARARGS=%u", kernel->compile_time_args.count);
    strlist_printf(macros, "CRADLE_FIRST_VARARG=%u", kernel_first_vararg(kernel, ARGS_PER_CORE));
    strlist_printf(macros, "CRADLE_FIRST_COMMON_VARARG=%u",
                   kernel_first_vararg(kernel, ARGS_COMMON));
    if (kernel->spec->entry)
        add_entry(macros, kernel->spec->entry);
}
