/* What upstream's host refuses of one Metal 2.0 kernel: bad names, and bindings to nothing. */
#include "host/base/text.h"
#include "host/model/chip/cores.h"
#include "host/model/program/spec.h"

#define KEYWORDS                                                                                   \
    "^(alignas|alignof|and(_eq)?|asm|auto|bitand|bitor|bool|break|case|catch|char((8|16|32)_t)?|"  \
    "class|co_(await|return|yield)|compl|concept|const(eval|expr|init)?|continue|decltype|"        \
    "default|delete|do|double|(const|dynamic|reinterpret|static)_cast|else|enum|explicit|export|"  \
    "extern|false|float|for|friend|goto|if|inline|int|long|mutable|namespace|new|noexcept|"        \
    "not(_eq)?|nullptr|operator|x?or(_eq)?|private|protected|public|register|requires|return|"     \
    "short|(un)?signed|sizeof|static(_assert)?|struct|switch|template|this|thread_local|throw|"    \
    "true|try|type(def|id|name)|union|using|virtual|void|volatile|wchar_t|while)$"

struct name_checker {
    GRegex *keywords;
    GHashTable *seen; /* "args::count" */
    GError **error;
};

static bool check_name(const struct name_checker *checker, const char *space, const char *name,
                       struct origin origin) {
    if (!*name || name[text_identifier_length(name)] ||
        g_regex_match(checker->keywords, name, 0, NULL))
        return fail_at(checker->error, origin, "%s::%s: that name is no C++ identifier", space,
                       name);
    return g_hash_table_add(checker->seen, g_strconcat(space, "::", name, NULL)) ||
           fail_at(checker->error, origin, "%s::%s: the kernel is given that name twice", space,
                   name);
}

static bool check_names(const struct kernel *kernel, GError **error) {
    g_autoptr(GRegex) keywords = g_regex_new(KEYWORDS, G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const struct name_checker checker = {keywords, seen, error};
    bool fine = true;
    FOR_EACH (arg, kernel->named_compile_time_args)
        fine = fine && check_name(&checker, "args", arg.name, kernel->origin);
    FOR_EACH (arg, kernel->spec->args)
        fine = fine && check_name(&checker, "args", arg.name, arg.origin);
    FOR_EACH (binding, kernel->spec->bindings)
        fine = fine &&
               check_name(&checker, BINDING_NAMESPACES[binding.kind], binding.name, binding.origin);
    return fine;
}

static bool check_buffer(const struct program *program, const struct kernel *kernel,
                         const struct binding *binding, GError **error) {
    for (unsigned i = 0; i < kernel->cores.count; i++) {
        if (!program_cb(program, kernel->cores.cores[i], binding->number))
            return fail_at(error, binding->origin,
                           "dfb::%s is CB %u, which " CORE_FORMAT " lacks: add it to cbs",
                           binding->name, binding->number,
                           CORE_XY(program->chip, kernel->cores.cores[i]));
    }
    return true;
}

/* It need not be on the kernel's own cores: a sender binds its receivers' semaphore. */
static bool check_semaphore(const struct program *program, const struct binding *binding,
                            GError **error) {
    FOR_EACH (semaphore, program->semaphores) {
        if (semaphore->id == binding->number)
            return true;
    }
    return fail_at(error, binding->origin,
                   "sem::%s is semaphore %u, which no core has: add it to semaphores",
                   binding->name, binding->number);
}

/* A compute kernel's is not in L1, but one of the coprocessor's, which starts at 0. */
static bool check_compute_semaphore(const struct program *program, const struct kernel *kernel,
                                    const struct binding *binding, GError **error) {
    const char *why = NULL;
    FOR_EACH (semaphore, program->semaphores) {
        if (semaphore->id == binding->number && semaphore->initial_value != 0)
            why = "a compute kernel's semaphore starts at 0";
    }
    if (binding > kernel->spec->bindings.items && binding[-1].kind == BINDING_SEM)
        why = "a compute kernel can bind only one semaphore";
    if (board_is_wormhole(program->chip->board))
        why = "on Wormhole a compute kernel cannot bind a semaphore";
    return !why || fail_at(error, binding->origin, "sem::%s: %s", binding->name, why);
}

static bool check_sequence(const struct kernel_spec *spec, const struct binding *binding,
                           GError **error) {
    FOR_EACH (name, binding->members) {
        const struct binding *member = spec_binding(spec, BINDING_TENSOR, name);
        if (!member || !member->tensor)
            return fail_at(error, binding->origin,
                           "tensor::%s lists '%s', but the kernel binds no tensor by that name",
                           binding->name, name);
    }
    return true;
}

static bool check_binding(const struct program *program, const struct kernel *kernel,
                          const struct binding *binding, GError **error) {
    if (binding->kind == BINDING_DFB)
        return check_buffer(program, kernel, binding, error);
    if (binding->kind == BINDING_TENSOR)
        return check_sequence(kernel->spec, binding, error);
    if (binding->kind == BINDING_SEM)
        return check_semaphore(program, binding, error) &&
               (!risc_is_trisc(kernel->risc) ||
                check_compute_semaphore(program, kernel, binding, error));
    g_autofree char *what = g_strconcat("the bytes of scratch::", binding->name, NULL);
    return program_check_range(binding->origin, what, binding->number, 1,
                               program->chip->board->l1_bytes, error);
}

static bool check_parameter(const struct kernel *kernel, const char *name, bool at_compile_time,
                            GError **error) {
    const struct entry *entry = kernel->spec->entry;
    const GPtrArray *names = at_compile_time ? entry->template_parameters : entry->parameters;
    return g_ptr_array_find_with_equal_func((GPtrArray *)names, name, g_str_equal, NULL) ||
           fail_at(error, kernel->origin,
                   "the kernel is given '%s' at %s time, but %s() at %s:%u has no such %sparameter",
                   name, at_compile_time ? "compile" : "run", entry->name, entry->origin.file,
                   entry->origin.line, at_compile_time ? "template " : "");
}

static bool check_given(const struct kernel *kernel, const GPtrArray *names, enum arg_list list,
                        GError **error) {
    const struct entry *entry = kernel->spec->entry;
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!kernel_has_named_arg(kernel, name))
            return fail_at(error, entry->origin, "%s() takes '%s', which it is not given: %s",
                           entry->name, name, spec_advice_on_arg(kernel, list));
    }
    return true;
}

static bool check_array(const struct entry *entry, struct spec_arg array, GError **error) {
    bool is_parameter =
        g_ptr_array_find_with_equal_func(entry->parameters, array.name, g_str_equal, NULL) ||
        g_ptr_array_find_with_equal_func(entry->template_parameters, array.name, g_str_equal, NULL);
    return !is_parameter ||
           fail_at(error, array.origin, "args::%s is an array, but %s() at %s:%u takes one word",
                   array.name, entry->name, entry->origin.file, entry->origin.line);
}

/* The signature and the host must have the same names. An array can be no parameter. */
static bool check_entry(const struct kernel *kernel, GError **error) {
    const struct entry *entry = kernel->spec->entry;
    bool fine = check_given(kernel, entry->template_parameters, ARGS_COMPILE_TIME, error) &&
                check_given(kernel, entry->parameters, ARGS_PER_CORE, error);
    FOR_EACH (arg, kernel->named_compile_time_args)
        fine = fine && check_parameter(kernel, arg.name, true, error);
    FOR_EACH (arg, kernel->spec->args)
        fine = fine && (arg.is_array ? check_array(entry, arg, error)
                                     : check_parameter(kernel, arg.name, false, error));
    return fine;
}

bool spec_check(const struct program *program, const struct kernel *kernel, GError **error) {
    const struct kernel_spec *spec = kernel->spec;
    bool fine = check_names(kernel, error);
    for (unsigned i = 0; fine && i < spec->bindings.count; i++)
        fine = check_binding(program, kernel, &spec->bindings.items[i], error);
    return fine && (!spec->entry || check_entry(kernel, error));
}

/* A kernel that comes from a host program has a label, and no line. */
const char *spec_advice_on_arg(const struct kernel *kernel, enum arg_list list) {
    static const char *const ADVICE[2][ARG_LISTS + 1] = {
        {"add it to the KernelSpec's compile_time_args",
         "add it to the KernelSpec's runtime_arg_schema",
         [ARG_LISTS] = "add it to the KernelSpec's compile_time_args or runtime_arg_schema"},
        {"add it to named_compile_time_args",
         "add it to named_runtime_args or named_common_runtime_args",
         [ARG_LISTS] = "add it to named_compile_time_args, named_runtime_args or "
                       "named_common_runtime_args"},
    };
    return ADVICE[kernel->origin.line > 0][list == ARGS_COMMON ? ARGS_PER_CORE : list];
}

const char *spec_advice_on_binding(const struct kernel *kernel, enum binding_kind kind) {
    static const char *const ADVICE[2][BINDING_KINDS] = {
        {"add it to the KernelSpec's dfb_bindings", "add it to the KernelSpec's tensor_bindings",
         "add it to the KernelSpec's semaphore_bindings",
         "add it to the KernelSpec's scratchpad_bindings"},
        {"add it to 'dfb' in bindings, with a buffer's index",
         "add it to 'tensor' in bindings, with a tensor's name",
         "add it to 'sem' in bindings, with a semaphore's id",
         "add it to 'scratch' in bindings, with a number of bytes"},
    };
    return ADVICE[kernel->origin.line > 0][kind];
}
