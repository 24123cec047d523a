/* cradle.h's Metal 2.0 kernels: from its structures to the model's, which checks them. */
#include "host/model/program/spec.h"
#include "host/api/handles.h"

static bool take_arg(const struct cradle_spec_arg *given, struct kernel *kernel, GError **error) {
    unsigned list = 0;
    if (!api_word(given->list, NAMED_ARG_KEYS, "list", kernel->origin, &list, error))
        return false;
    unsigned cores = list == ARGS_PER_CORE ? kernel->cores.count : 1;
    unsigned size = given->is_array ? given->words.count / MAX(cores, 1) : 1;
    if (given->words.count != size * cores)
        return fail_at(error, kernel->origin, "args::%s needs %u words, but has %u", given->name,
                       size * cores, given->words.count);
    if (list == ARGS_COMPILE_TIME && !given->is_array)
        return kernel_add_named_arg(kernel, given->name, given->words.words[0], kernel->origin,
                                    error);
    struct spec_arg arg = {g_intern_string(given->name), list, given->is_array, size,
                           .origin = kernel->origin};
    list_extend(&arg.words, given->words.words, given->words.count);
    kernel_add_spec_arg(kernel, arg);
    return true;
}

static bool take_binding(const struct cradle_binding *given, struct kernel *kernel,
                         GError **error) {
    struct binding binding = {.name = g_intern_string(given->name),
                              .origin = kernel->origin,
                              .number = given->number,
                              .has_format = given->data_format != NULL,
                              .dynamic_shape = given->dynamic_tensor_shape};
    unsigned kind = 0;
    if (!api_word(given->kind, BINDING_NAMESPACES, "kind", kernel->origin, &kind, error) ||
        (given->data_format &&
         !api_format(given->data_format, kernel->origin, &binding.format, error)))
        return false;
    binding.kind = kind;
    binding.tensor = kind == BINDING_TENSOR ? api_tensor(given->tensor) : NULL;
    for (uint32_t i = 0; kind == BINDING_TENSOR && i < given->member_count; i++)
        list_add(&binding.members, g_intern_string(given->members[i]));
    return kernel_add_binding(kernel, binding, error);
}

bool api_take_spec(const struct cradle_kernel_spec *given, struct kernel *kernel, GError **error) {
    if (!kernel_find_entry(kernel, error))
        return false;
    if (!given)
        return !kernel->spec || fail_at(error, kernel->spec->entry->origin,
                                        "only a kernel of a ProgramSpec can have a TT_KERNEL");
    kernel_spec_of(kernel);
    bool fine = true;
    for (uint32_t i = 0; fine && i < given->arg_count; i++)
        fine = take_arg(&given->args[i], kernel, error);
    for (uint32_t i = 0; fine && i < given->binding_count; i++)
        fine = take_binding(&given->bindings[i], kernel, error);
    return fine;
}
