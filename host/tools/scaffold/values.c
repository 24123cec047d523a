/* Gives each argument a value: by its use if parse.c saw one, else by its variable's name. */
#include "host/tools/compile/scan.h"
#include "host/tools/scaffold/scaffold.h"

#define PAGE_COUNT "^(num|n)_?(\\w+_)?(tiles|pages|sticks|units)(_per_core|_to_\\w+)?$|^count$"
#define TENSOR_ADDRESS "^(?!.*(l1|sem|noc)).*addr(ess)?$"
#define BUFFER_INDEX "^(?!.*(size|bytes|tiles|pages|depth|addr|offset|num_))(\\w+_)?cb(_|\\d|$)"

/* The first that matches counts. One of everything else keeps loops short and divisions legal. */
static const struct {
    const char *pattern;
    const char *value;
} GUESSES[] = {
    {"dram", "1"},
    {"noc_?(\\w+_)?x\\d*$|noc_x_", "{noc_x: [0, 0]}"},
    {"noc_?(\\w+_)?y\\d*$|noc_y_", "{noc_y: [0, 0]}"},
    {"^(is|has|use|do|enable|skip)_|start|first|begin|offset|_id$|^cur|sharded", "0"},
    {"(elem|element|datum)_(size|bytes)", "2"},
    {"bytes|(stick|page|tile|row|unit)_size", "PAGE_BYTES"},
    {"", "1"},
};

static bool is_like(const char *pattern, const char *name) {
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool scaffold_names_buffer(const char *variable) {
    return is_like(BUFFER_INDEX, variable);
}

static bool has_tensor(const struct scaffold *scaffold, const char *name) {
    FOR_EACH (tensor, scaffold->tensors) {
        if (tensor->name == name)
            return true;
    }
    return false;
}

struct scaffold_tensor *scaffold_add_tensor(struct scaffold *scaffold, const char *variable) {
    g_autofree char *stem = scan_first(
        "^(?!(?i)null)([A-Za-z]\\w*?)(?:_(?:base|buffer|tensor|dram|addr|address|args))*$",
        variable);
    const char *name = g_intern_string(stem ? stem : "tensor");
    for (unsigned n = 2; has_tensor(scaffold, name); n++) {
        g_autofree char *numbered = g_strdup_printf("%s_%u", stem ? stem : "tensor", n);
        name = g_intern_string(numbered);
    }
    struct scaffold_tensor *tensor = g_new(struct scaffold_tensor, 1);
    tensor->name = name;
    list_add(&scaffold->tensors, tensor);
    return tensor;
}

static bool has_number(const struct scaffold_resource_list *resources, int number) {
    FOR_EACH (resource, *resources) {
        if (resource->number == number)
            return true;
    }
    return false;
}

static void pick_numbers(struct scaffold_resource_list *resources) {
    FOR_EACH (resource, *resources) {
        int number = 0;
        while (has_number(resources, number))
            number++;
        if (resource->number == NO_NUMBER)
            resource->number = number;
    }
}

/* A helper in another file may be the only one to use it. */
static void infer_use(struct scaffold *scaffold, struct scaffold_argument *argument) {
    if (argument->tensor || argument->resource)
        return;
    if (argument->is_accessor || is_like(TENSOR_ADDRESS, argument->name)) {
        argument->tensor = scaffold_add_tensor(scaffold, argument->name);
    } else if (scaffold_names_buffer(argument->name)) {
        argument->resource = g_new(struct scaffold_resource, 1);
        *argument->resource = (struct scaffold_resource){argument->name, .number = NO_NUMBER};
        list_add(&scaffold->buffers, argument->resource);
    }
}

static char *guess(struct scaffold *scaffold, const struct scaffold_argument *argument) {
    if (argument->tensor)
        return g_strdup_printf("{%s: %s}", argument->is_accessor ? "accessor" : "address",
                               argument->tensor->name);
    if (argument->resource)
        return g_strdup_printf("%d", argument->resource->number);
    if (!scaffold->counts_pages && is_like(PAGE_COUNT, argument->name)) {
        scaffold->counts_pages = true;
        return g_strdup("PAGES");
    }
    size_t i = 0;
    while (!is_like(GUESSES[i].pattern, argument->name))
        i++;
    return g_strdup(GUESSES[i].value);
}

void scaffold_guess_values(struct scaffold *scaffold) {
    FOR_EACH (argument, scaffold->arguments)
        infer_use(scaffold, argument);
    pick_numbers(&scaffold->buffers);
    pick_numbers(&scaffold->semaphores);
    FOR_EACH (argument, scaffold->arguments) {
        g_autofree char *value = guess(scaffold, argument);
        argument->value = g_intern_string(value);
    }
}
