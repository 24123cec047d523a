#include "host/tools/compile/spec_guess.h"

#include "host/image/unbound.h"

enum { ARRAY_WORDS = 8, SCRATCHPAD_BYTES = 4096 };

/* Patterns in which NAME stands for the name in question. */
#define FETCH "get_arg\\(\\s*args::NAME\\s*\\)"
#define USED_AS_CONSTANT "constexpr[^;{]*" FETCH
#define USED_AS_ARRAY                                                                              \
    FETCH "\\s*[[.]|for\\s*\\([^;]*:\\s*" FETCH "|auto[\\s&]+(\\w+)\\s*=\\s*" FETCH                \
          ";(?s:.*)\\b\\1[[.]"
#define USED_AS_SEQUENCE "make_tensor_accessors\\(\\s*tensor::NAME\\b"

#define WANTS_CONSTANT "non-'constexpr' function '.*get_arg\\(|not initialized with a constant"
#define WANTS_SHARDS                                                                               \
    "needs a sharded tensor|needs a tensor in L1|error: .*InterleavedSpec|error: .*TensorAccessor<.*'.* no member"

static bool has(const char *text, const char *pattern, const char *name) {
    g_autoptr(GString) full = g_string_new(pattern);
    g_string_replace(full, "NAME", name, 0);
    return g_regex_match_simple(full->str, text, G_REGEX_RAW, 0);
}

static void add_arg(const struct spec_guess *guess, const char *name, bool is_constant) {
    struct kernel *kernel = guess->kernel;
    bool is_array = has(guess->text, USED_AS_ARRAY, name);
    struct spec_arg arg = {g_intern_string(name), is_constant ? ARGS_COMPILE_TIME : ARGS_PER_CORE,
                           is_array, .size = is_array ? ARRAY_WORDS : 1};
    if (kernel_has_named_arg(kernel, name))
        return;
    if (is_constant && !is_array) {
        list_add(&kernel->named_compile_time_args,
                 (struct named_arg){(char *)arg.name, guess->placeholder});
        return;
    }
    while (arg.words.count < arg.size)
        list_add(&arg.words, guess->placeholder);
    kernel_add_spec_arg(kernel, arg);
}

static void bind_once(const struct spec_guess *guess, struct binding binding) {
    if (spec_binding(guess->kernel->spec, binding.kind, binding.name))
        list_clear(&binding.members);
    else
        kernel_add_binding(guess->kernel, binding, NULL);
}

static void add_tensor(const struct spec_guess *guess, const char *name) {
    struct binding tensor = {BINDING_TENSOR, name, .tensor = guess->smoke->interleaved};
    if (has(guess->text, USED_AS_SEQUENCE, name)) {
        struct binding sequence = {.kind = BINDING_TENSOR, .name = name};
        tensor.name = "cradle_placeholder";
        list_add(&sequence.members, tensor.name);
        bind_once(guess, sequence);
    }
    bind_once(guess, tensor);
}

/* Buffers and semaphores are numbered as they come. */
static void add_numbered(const struct spec_guess *guess, enum binding_kind kind, const char *name) {
    unsigned earlier = 0;
    FOR_EACH (other, guess->kernel->spec->bindings)
        earlier += other.kind == kind;
    uint32_t number = kind == BINDING_DFB   ? earlier % guess->smoke->chip.board->cb_count
                      : kind == BINDING_SEM ? earlier % CRADLE_SEMAPHORES
                                            : SCRATCHPAD_BYTES;
    bind_once(guess, (struct binding){kind, name, .number = number});
}

static unsigned count_names(const struct kernel *kernel) {
    const struct kernel_spec *spec = kernel->spec;
    return spec
               ? 1 + kernel->named_compile_time_args.count + spec->args.count + spec->bindings.count
               : 0;
}

static bool add_unbound(const struct spec_guess *guess, const char *messages) {
    unsigned before = count_names(guess->kernel);
    AUTO_LIST struct unbound_list names = unbound_find(messages);
    FOR_EACH (unbound, names) {
        kernel_spec_of(guess->kernel);
        if (unbound.name && unbound.kind == UNBOUND_ARG)
            add_arg(guess, unbound.name, has(guess->text, USED_AS_CONSTANT, unbound.name));
        else if (unbound.name && unbound.kind == BINDING_TENSOR)
            add_tensor(guess, unbound.name);
        else if (unbound.name)
            add_numbered(guess, unbound.kind, unbound.name);
    }
    return count_names(guess->kernel) > before;
}

/* Those run-time arguments that the errors quote. */
static bool make_constants(const struct spec_guess *guess, const char *messages) {
    struct spec_arg_list *args = &guess->kernel->spec->args;
    bool changed = false;
    for (unsigned i = args->count; i-- > 0;) {
        struct spec_arg arg = args->items[i];
        if (arg.list == ARGS_COMPILE_TIME || !has(messages, "\\bargs::NAME\\b", arg.name))
            continue;
        list_clear(&arg.words);
        list_remove(args, i);
        add_arg(guess, arg.name, true);
        changed = true;
    }
    return changed;
}

static bool shard_tensors(const struct spec_guess *guess) {
    const struct binding_list bindings = guess->kernel->spec->bindings;
    bool changed = false;
    for (unsigned i = 0; i < bindings.count; i++) {
        if (bindings.items[i].tensor == guess->smoke->interleaved)
            changed |= binding_set_tensor(&bindings.items[i], guess->smoke->sharded, NULL);
    }
    return changed;
}

bool spec_guess_start(const struct spec_guess *guess, GError **error) {
    if (!kernel_find_entry(guess->kernel, error))
        return false;
    const struct entry *entry = guess->kernel->spec ? guess->kernel->spec->entry : NULL;
    for (unsigned i = 0; entry && i < entry->template_parameters->len; i++)
        add_arg(guess, entry->template_parameters->pdata[i], true);
    for (unsigned i = 0; entry && i < entry->parameters->len; i++)
        add_arg(guess, entry->parameters->pdata[i], false);
    return true;
}

bool spec_guess_fix(const struct spec_guess *guess, const char *messages) {
    if (add_unbound(guess, messages))
        return true;
    return guess->kernel->spec &&
           ((has(messages, WANTS_CONSTANT, "") && make_constants(guess, messages)) ||
            (has(messages, WANTS_SHARDS, "") && shard_tensors(guess)));
}
