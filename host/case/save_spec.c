#include "host/case/save_spec.h"

#include "host/model/program/spec.h"

static json_t *member(json_t *map, const char *key) {
    if (!json_object_get(map, key))
        json_object_set_new(map, key, json_object());
    return json_object_get(map, key);
}

/* `stride` words lie between one core's word and the next one's. */
static json_t *word_json(const uint32_t *first, unsigned stride, unsigned cores) {
    if (cores == 1)
        return json_integer(*first);
    json_t *words = json_array();
    for (size_t i = 0; i < cores; i++)
        json_array_append_new(words, json_integer(first[i * stride]));
    return json_pack("{so}", "per_core", words);
}

static json_t *arg_json(const struct spec_arg *arg, unsigned cores) {
    if (!arg->is_array)
        return word_json(arg->words.items, 1, cores);
    json_t *words = json_array();
    for (unsigned i = 0; i < arg->size; i++)
        json_array_append_new(words, word_json(&arg->words.items[i], arg->size, cores));
    return words;
}

static json_t *binding_json(const struct binding *binding) {
    if (binding->tensor)
        return json_pack("{ss sb}", "tensor", binding->tensor->name, "dynamic_tensor_shape",
                         binding->dynamic_shape);
    if (binding->kind == BINDING_SCRATCH && binding->has_format)
        return json_pack("{sI ss}", "size", (json_int_t)binding->number, "data_format",
                         format_name(binding->format));
    if (binding->kind != BINDING_TENSOR)
        return json_integer(binding->number);
    json_t *members = json_array();
    FOR_EACH (name, binding->members)
        json_array_append_new(members, json_string(name));
    return members;
}

void save_spec(json_t *entry, const struct kernel *kernel) {
    json_t *constants = member(entry, NAMED_ARG_KEYS[ARGS_COMPILE_TIME]);
    FOR_EACH (arg, kernel->named_compile_time_args)
        json_object_set_new(constants, arg.name, json_integer(arg.value));
    if (!kernel->spec)
        return;
    FOR_EACH (arg, kernel->spec->args)
        json_object_set_new(member(entry, NAMED_ARG_KEYS[arg.list]), arg.name,
                            arg_json(&arg, arg.list == ARGS_PER_CORE ? kernel->cores.count : 1));
    json_t *bindings = member(entry, "bindings");
    FOR_EACH (binding, kernel->spec->bindings)
        json_object_set_new(member(bindings, BINDING_NAMESPACES[binding.kind]), binding.name,
                            binding_json(&binding));
}
