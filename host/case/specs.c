/* The keys that make a Metal 2.0 kernel: named run-time arguments, arrays and `bindings`. */
#include "host/case/cores.h"
#include "host/case/sections.h"
#include "host/model/program/spec.h"

/* The work is quadratic: each name's offset is summed from those before it. */
static bool take_steps_for_names(const struct reader *reader, const struct item *names) {
    return !names || take_steps(reader, names, (uint64_t)names->count * names->count / 2);
}

/* A list is an array. */
static bool add_words(const struct reader *reader, const struct item *pair,
                      struct argument_list *list) {
    if (pair->type == ITEM_LIST)
        return argument_list_add_all(reader, pair, list);
    return argument_list_add(reader, pair, list) &&
           (list->words->count == 1 ||
            refuse(reader, pair, "%s: a named argument is one word, but this gives %u", pair->key,
                   list->words->count));
}

/* `list` is empty, and is left so. */
static bool add_words_of_core(const struct reader *reader, const struct item *pair,
                              struct argument_list *list, bool is_first, struct spec_arg *arg) {
    if (!add_words(reader, pair, list))
        return false;
    if (!is_first && list->words->count != arg->size)
        return refuse(reader, pair, "%s: an array has the same size on every core", pair->key);
    arg->size = list->words->count;
    list_extend(&arg->words, list->words->items, arg->size);
    list_clear(list->words);
    return true;
}

static bool read_named_arg(const struct reader *reader, const struct item *pair, enum arg_list list,
                           struct split_accessor_list *split_accessors, struct kernel *kernel) {
    AUTO_LIST struct word_list words = {0};
    struct argument_list into = {&words, list == ARGS_COMPILE_TIME, split_accessors};
    if (list == ARGS_COMPILE_TIME && pair->type != ITEM_LIST)
        return add_words(reader, pair, &into) &&
               kernel_add_named_arg(kernel, pair->key, words.items[0], pair->origin, reader->error);
    struct spec_arg arg = {g_intern_string(pair->key), list, pair->type == ITEM_LIST,
                           .origin = pair->origin};
    bool fine = list == ARGS_PER_CORE || add_words_of_core(reader, pair, &into, true, &arg);
    for (unsigned i = 0; fine && list == ARGS_PER_CORE && i < kernel->cores.count; i++) {
        struct reader on_core = reader_on_core(reader, &kernel->cores, i);
        fine = add_words_of_core(&on_core, pair, &into, i == 0, &arg);
    }
    kernel_add_spec_arg(kernel, arg);
    return fine;
}

bool read_named_args(const struct reader *reader, const struct item *entry,
                     struct split_accessor_list *split_accessors, struct kernel *kernel) {
    for (enum arg_list list = 0; list < ARG_LISTS; list++) {
        AUTO_LIST struct item_list pairs = {0};
        const struct item *names = item_get(entry, NAMED_ARG_KEYS[list]);
        if (!read_pairs(reader, names, &pairs) || !take_steps_for_names(reader, names))
            return false;
        for (unsigned i = 0; i < pairs.count; i++) {
            if (!read_named_arg(reader, &pairs.items[i], list, split_accessors, kernel))
                return false;
        }
    }
    return true;
}

static bool read_sequence(const struct reader *reader, const struct item *list,
                          struct binding *binding) {
    FOR_EACH_ITEM (member, list) {
        if (!check_type(reader, member, ITEM_SCALAR))
            return false;
    }
    FOR_EACH_ITEM (member, list)
        list_add(&binding->members, g_intern_string(member->text));
    return true;
}

static bool read_tensor_binding(const struct reader *reader, const struct item *item,
                                struct binding *binding) {
    if (item->type == ITEM_LIST)
        return read_sequence(reader, item, binding);
    if (item->type != ITEM_MAP)
        return read_tensor_name(reader, item, &binding->tensor);
    return check_keys(reader, item, NAMES("tensor", "dynamic_tensor_shape"), 1) &&
           read_tensor_name(reader, item_get(item, "tensor"), &binding->tensor) &&
           read_flag(reader, item_get(item, "dynamic_tensor_shape"), &binding->dynamic_shape);
}

static bool read_binding(const struct reader *reader, const struct item *item,
                         struct binding *binding) {
    if (binding->kind == BINDING_TENSOR)
        return read_tensor_binding(reader, item, binding);
    if (binding->kind != BINDING_SCRATCH || item->type != ITEM_MAP)
        return read_unsigned(reader, item, 0, UINT32_MAX, &binding->number);
    binding->has_format = item_get(item, "data_format") != NULL;
    return check_keys(reader, item, NAMES("size", "data_format"), 1) &&
           read_unsigned(reader, item_get(item, "size"), 0, UINT32_MAX, &binding->number) &&
           read_format(reader, item_get(item, "data_format"), &binding->format);
}

bool read_bindings(const struct reader *reader, const struct item *map, struct kernel *kernel) {
    if (!map)
        return true;
    kernel_spec_of(kernel);
    if (!check_keys(reader, map, BINDING_NAMESPACES, 0))
        return false;
    for (enum binding_kind kind = 0; kind < BINDING_KINDS; kind++) {
        const struct item *names = item_get(map, BINDING_NAMESPACES[kind]);
        if (!check_type(reader, names, ITEM_MAP) || !take_steps_for_names(reader, names))
            return false;
        FOR_EACH_ITEM (item, names) {
            struct binding binding = {kind, g_intern_string(item->key), .origin = item->origin};
            if (!read_binding(reader, item, &binding) ||
                !kernel_add_binding(kernel, binding, reader->error))
                return false;
        }
    }
    return true;
}
