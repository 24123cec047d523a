/* A Metal 2.0 kernel's names, and where their words lie in its lists of arguments. */
#include "host/model/program/spec.h"

const char *const NAMED_ARG_KEYS[] = {"named_compile_time_args", "named_runtime_args",
                                      "named_common_runtime_args", NULL};
const char *const BINDING_NAMESPACES[] = {"dfb", "tensor", "sem", "scratch", NULL};

struct kernel_spec *kernel_spec_of(struct kernel *kernel) {
    if (!kernel->spec)
        kernel->spec = g_atomic_rc_box_new0(struct kernel_spec);
    return kernel->spec;
}

static void spec_clear(void *data) {
    struct kernel_spec *spec = data;
    FOR_EACH (arg, spec->args)
        list_clear(&arg.words);
    list_clear(&spec->args);
    FOR_EACH (binding, spec->bindings) {
        list_clear(&binding.members);
        list_clear(&binding.compile_time_words);
        list_clear(&binding.common_words);
    }
    list_clear(&spec->bindings);
    g_clear_pointer(&spec->entry, entry_free);
}

void kernel_spec_unref(struct kernel_spec *spec) {
    g_atomic_rc_box_release_full(spec, spec_clear);
}

void kernel_add_spec_arg(struct kernel *kernel, struct spec_arg arg) {
    struct kernel_spec *spec = kernel_spec_of(kernel);
    list_add(&spec->args, arg);
}

/* An interleaved tensor's words hold no shape, so there is none to move. */
bool binding_set_tensor(struct binding *binding, const struct tensor *tensor, GError **error) {
    binding->tensor = tensor;
    list_clear(&binding->compile_time_words);
    list_clear(&binding->common_words);
    if (tensor->memory == MEMORY_HOST)
        return fail_at(error, binding->origin, "'%s' is in host memory, which only stand-ins reach",
                       tensor->name);
    bool moves = binding->dynamic_shape && tensor->shard.strategy != SHARD_NONE;
    list_add(&binding->common_words, tensor->address);
    return tensor_accessor_args(tensor, moves ? ACCESSOR_RUNTIME_TENSOR_SHAPE : 0,
                                &binding->compile_time_words, &binding->common_words, error);
}

bool kernel_add_binding(struct kernel *kernel, struct binding binding, GError **error) {
    struct binding_list *bindings = &kernel_spec_of(kernel)->bindings;
    bool fine = !binding.tensor || binding_set_tensor(&binding, binding.tensor, error);
    if (binding.kind == BINDING_SCRATCH)
        list_add(&binding.common_words, 0); /* see spec_pass_scratchpads() */
    unsigned position = bindings->count;
    while (position > 0 && bindings->items[position - 1].kind > binding.kind)
        position--;
    list_insert(bindings, position, binding);
    return fine;
}

bool kernel_find_entry(struct kernel *kernel, GError **error) {
    struct entry *entry = NULL;
    if (!entry_read(kernel->path, &entry, error))
        return false;
    if (entry)
        kernel_spec_of(kernel)->entry = entry;
    return true;
}

bool kernel_has_named_arg(const struct kernel *kernel, const char *name) {
    FOR_EACH (arg, kernel->named_compile_time_args) {
        if (g_str_equal(arg.name, name))
            return true;
    }
    for (unsigned i = 0; kernel->spec && i < kernel->spec->args.count; i++) {
        if (g_str_equal(kernel->spec->args.items[i].name, name))
            return true;
    }
    return false;
}

const struct binding *spec_binding(const struct kernel_spec *spec, enum binding_kind kind,
                                   const char *name) {
    for (unsigned i = 0; spec && i < spec->bindings.count; i++) {
        const struct binding *binding = &spec->bindings.items[i];
        if (binding->kind == kind && g_str_equal(binding->name, name))
            return binding;
    }
    return NULL;
}

unsigned spec_arg_offset(const struct kernel_spec *spec, enum arg_list list,
                         const struct spec_arg *arg) {
    unsigned offset = 0;
    for (unsigned i = 0; i < spec->args.count && &spec->args.items[i] != arg; i++)
        offset += spec->args.items[i].list == list ? spec->args.items[i].size : 0;
    return offset;
}

unsigned spec_common_offset(const struct kernel_spec *spec, const struct binding *binding) {
    unsigned offset = spec_arg_offset(spec, ARGS_COMMON, NULL);
    for (unsigned i = 0; i < spec->bindings.count && &spec->bindings.items[i] != binding; i++)
        offset += spec->bindings.items[i].common_words.count;
    return offset;
}

unsigned spec_compile_time_offset(const struct kernel *kernel, const struct binding *binding) {
    const struct binding_list bindings = kernel->spec->bindings;
    unsigned offset = kernel->compile_time_args.count;
    for (unsigned i = 0; i < bindings.count && &bindings.items[i] != binding; i++)
        offset += bindings.items[i].compile_time_words.count;
    return offset;
}

unsigned kernel_first_vararg(const struct kernel *kernel, enum arg_list list) {
    if (!kernel->spec)
        return 0;
    return list == ARGS_COMMON ? spec_common_offset(kernel->spec, NULL)
                               : spec_arg_offset(kernel->spec, list, NULL);
}

struct word_list spec_compile_time_args(const struct kernel *kernel) {
    struct word_list words = {0};
    list_extend(&words, kernel->compile_time_args.items, kernel->compile_time_args.count);
    for (unsigned i = 0; kernel->spec && i < kernel->spec->bindings.count; i++) {
        struct word_list own = kernel->spec->bindings.items[i].compile_time_words;
        list_extend(&words, own.items, own.count);
    }
    return words;
}

/* `position` is that of the core among the kernel's, and 0 for the common list. */
static void put_before_varargs(const struct kernel_spec *spec, enum arg_list list,
                               unsigned position, struct word_list *varargs) {
    struct word_list words = {0};
    FOR_EACH (arg, spec->args) {
        if (arg.list == list && arg.size > 0)
            list_extend(&words, &arg.words.items[(size_t)position * arg.size], arg.size);
    }
    FOR_EACH (binding, spec->bindings) {
        if (list == ARGS_COMMON)
            list_extend(&words, binding.common_words.items, binding.common_words.count);
    }
    list_extend(&words, varargs->items, varargs->count);
    list_clear(varargs);
    *varargs = words;
}

void spec_lay_out(struct program *program, struct kernel *kernel) {
    struct kernel_spec *spec = kernel->spec;
    for (unsigned i = 0; i < kernel->cores.count; i++)
        put_before_varargs(spec, ARGS_PER_CORE, i, &kernel->runtime_args.items[i]);
    put_before_varargs(spec, ARGS_COMMON, 0, &kernel->common_runtime_args);
    for (unsigned i = 0; i < spec->bindings.count; i++) {
        struct binding *binding = &spec->bindings.items[i];
        program_use_tensor(program, binding->tensor);
        if (binding->kind != BINDING_SCRATCH)
            continue;
        const struct scratchpad described = {binding->name, binding->origin, kernel->cores,
                                             .bytes = binding->number};
        struct scratchpad *scratchpad = g_memdup2(&described, sizeof described);
        list_add(&program->scratchpads, scratchpad);
        binding->scratchpad = scratchpad;
    }
}

void spec_pass_scratchpads(struct kernel *kernel) {
    for (unsigned i = 0; kernel->spec && i < kernel->spec->bindings.count; i++) {
        const struct binding *binding = &kernel->spec->bindings.items[i];
        if (binding->scratchpad)
            kernel->common_runtime_args.items[spec_common_offset(kernel->spec, binding)] =
                binding->scratchpad->address;
    }
}
