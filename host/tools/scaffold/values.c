/* Gives each argument a value: by its use if the survey saw one, else by its variable's name. */
#include "host/tools/compile/scan.h"
#include "host/tools/scaffold/draft.h"

#define PAGE_COUNT                                                                                 \
    "^(num|n)_?(\\w+_)?(tiles|pages|sticks|units)(_per_core|_to_\\w+)?$|"                          \
    "^(count|tiles|pages|per_core_(block|tile)_cnt)$"
#define TENSOR_ADDRESS "^(?!.*(l1|sem|noc)).*addr(ess)?(_?\\d+)?$"
#define BUFFER_INDEX                                                                               \
    "^(?!.*(size|bytes|tiles|pages|depth|addr|offset|num_))(\\w+_)?(cb|dfb)(_|\\d|$)"
#define SEMAPHORE_ID "(^|_)sem(aphore)?(_id)?$"
#define OUTPUT_NAME "^(dst|dest|out|target|result)"

/* The first that matches counts. One of everything else keeps loops short and divisions legal. */
static const struct {
    const char *pattern;
    const char *value;
} GUESSES[] = {
    {"(is|in)_dram", "1"},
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

static const char *guess_number(struct draft_kernel *kernel, const char *name) {
    if (!kernel->counts_pages && is_like(PAGE_COUNT, name)) {
        kernel->counts_pages = true;
        return "PAGES";
    }
    size_t i = 0;
    while (!is_like(GUESSES[i].pattern, name))
        i++;
    return GUESSES[i].value;
}

/* Kernels that use the same name get the same one. */
static const char *guess_semaphore(struct draft *draft, const char *name) {
    unsigned id = 0;
    while (id + 1 < CRADLE_SEMAPHORES && draft->semaphores[id] &&
           (!*name || draft->semaphores[id] != name))
        id++;
    draft->semaphores[id] = name;
    g_autofree char *text = g_strdup_printf("%u", id);
    return g_intern_string(text);
}

/* Whether the variable is a whole operand, after text of that pattern. */
static bool comes_after(const char *before, const struct draft_kernel *kernel, const char *name) {
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strdup_printf("%s\\s*%s\\s*[,)}]", before, escaped);
    return *name && g_regex_match_simple(pattern, kernel->text, G_REGEX_RAW, 0);
}

static enum draft_use use_by_name(const struct draft_kernel *kernel, const char *name) {
    if (comes_after(BEFORE_SEMAPHORE_ID, kernel, name) || is_like(SEMAPHORE_ID, name))
        return USE_SEMAPHORE;
    if (comes_after(BEFORE_BASE_ADDRESS, kernel, name) || is_like(TENSOR_ADDRESS, name))
        return USE_ADDRESS;
    if (comes_after(BEFORE_BUFFER_INDEX, kernel, name) || is_like(BUFFER_INDEX, name))
        return USE_BUFFER;
    return USE_NUMBER;
}

void guess_argument(struct draft *draft, struct draft_kernel *kernel,
                    struct draft_argument *argument) {
    if (argument->value)
        return;
    if (argument->use == USE_NUMBER && argument->array_size == 0)
        argument->use = use_by_name(kernel, argument->name);
    if (argument->use == USE_NUMBER)
        argument->value = guess_number(kernel, argument->name);
    else if (argument->use == USE_SEMAPHORE)
        argument->value = guess_semaphore(draft, argument->name);
    else if (argument->use == USE_BUFFER)
        argument->buffer = draft_add_free_buffer(kernel, argument->name);
}

/* "src" for src_addr or src_args. */
static const char *stem_of(const char *variable) {
    g_autofree char *stem = scan_first(
        "^(?!(?i)null|fed_)([A-Za-z]\\w*?)(?:_(?:base|buffer|tensor|dram|addr|address|accessor|args))*$",
        variable);
    return g_intern_string(stem ?: "tensor");
}

static bool has_tensor(const struct draft *draft, const char *name) {
    FOR_EACH (tensor, draft->tensors) {
        if (tensor->name == name)
            return true;
    }
    return false;
}

static void name_tensor(const struct draft *draft, struct draft_tensor *tensor,
                        const char *variable) {
    tensor->name = NULL;
    const char *name = stem_of(variable);
    for (unsigned n = 2; has_tensor(draft, name); n++) {
        g_autofree char *numbered = g_strdup_printf("%s_%u", stem_of(variable), n);
        name = g_intern_string(numbered);
    }
    tensor->name = name;
}

static void add_tensor(struct draft *draft, const struct draft_kernel *kernel,
                       struct draft_argument *argument) {
    argument->tensor = g_new0(struct draft_tensor, 1);
    argument->tensor->has_rows = strstr(kernel->text, "stick") && !strstr(kernel->text, "tile");
    name_tensor(draft, argument->tensor, argument->name);
    list_add(&draft->tensors, argument->tensor);
}

static bool has_address(const struct draft_kernel *kernel, const struct draft_tensor *tensor) {
    FOR_EACH (argument, kernel->arguments) {
        if (argument->use == USE_ADDRESS && argument->tensor == tensor)
            return true;
    }
    return false;
}

static bool are_paired(const struct draft_kernel *kernel, const struct draft_argument *accessor,
                       const struct draft_argument *address) {
    g_autofree char *escaped = g_regex_escape_string(address->name, -1);
    g_autofree char *pattern = g_strdup_printf("\\(\\s*%s\\s*,\\s*%s\\b", accessor->name, escaped);
    return stem_of(accessor->name) == stem_of(address->name) || is_like(pattern, kernel->text);
}

/* Each address takes an accessor that has none: with `by_order` the first, else one that fits. */
static void join_addresses(const struct draft *draft, struct draft_kernel *kernel, bool by_order) {
    FOR_EACH (address, kernel->arguments) {
        FOR_EACH (accessor, kernel->arguments) {
            if (address->use != USE_ADDRESS || address->tensor || accessor->use != USE_ACCESSOR ||
                has_address(kernel, accessor->tensor) ||
                !(by_order || are_paired(kernel, accessor, address)))
                continue;
            address->tensor = accessor->tensor;
            name_tensor(draft, address->tensor, *address->name ? address->name : accessor->name);
        }
    }
}

static void add_tensors(struct draft *draft, struct draft_kernel *kernel, enum draft_use use) {
    FOR_EACH (argument, kernel->arguments) {
        if (argument->use == use && !argument->tensor)
            add_tensor(draft, kernel, argument);
    }
}

void guess_tensors(struct draft *draft, struct draft_kernel *kernel) {
    add_tensors(draft, kernel, USE_TENSOR);
    add_tensors(draft, kernel, USE_ACCESSOR);
    join_addresses(draft, kernel, false);
    join_addresses(draft, kernel, true);
    add_tensors(draft, kernel, USE_ADDRESS);
    FOR_EACH (argument, kernel->arguments) {
        if (argument->tensor)
            argument->tensor->is_output =
                kernel->writes && (!kernel->reads || is_like(OUTPUT_NAME, argument->tensor->name));
    }
}
