/* A kernel's lists of arguments, and which entry of `runtime_args` each core gets. */
#include "host/case/cores.h"
#include "host/case/forms.h"
#include "host/case/sections.h"

/* The reading of one kernel's `runtime_args`. */
struct runtime_args_reader {
    const struct reader *reader;
    const struct item *kernel_entry;
    struct kernel *kernel;
    struct split_accessor_list *split_accessors;
    bool assigned[CRADLE_MAX_CORES];
};

/* "all" is all of the kernel's cores, which is also what an entry gets that names none. */
static bool read_entry_cores(const struct runtime_args_reader *state, const struct item *entry,
                             struct core_list *cores) {
    const struct reader *reader = state->reader;
    const struct item *ranges = item_get(entry, "core_ranges"), *core = item_get(entry, "core");
    const struct item *order = item_get(entry, "order");
    if (core && ranges)
        return refuse(reader, entry, "runtime_args: 'core' and 'core_ranges' cannot go together");
    if (core && !check_length(reader, core, 2, 2))
        return false;
    if (!ranges || is_word(ranges, "all"))
        ranges = core ? core : item_get(state->kernel_entry, "core_ranges");
    return read_ranges(reader, ranges, order ? order : item_get(state->kernel_entry, "order"),
                       chip_grid(&reader->test_case->chip), cores);
}

static bool evaluate_on(const struct runtime_args_reader *state, const struct item *args,
                        const struct core_list *cores, unsigned position, struct word_list *words) {
    struct reader on_core = reader_on_core(state->reader, cores, position);
    return argument_list_add_all(&on_core, args,
                                 &(struct argument_list){words, false, state->split_accessors});
}

/* Gives `args` to those of the cores that have none yet. */
static bool assign_args(struct runtime_args_reader *state, const struct item *args,
                        const struct core_list *cores) {
    bool used = false;
    for (unsigned i = 0; i < cores->count; i++) {
        unsigned core = cores->cores[i];
        struct word_list *words =
            kernel_runtime_args(state->kernel, &state->reader->test_case->chip, core, args->origin,
                                state->reader->error);
        if (!words)
            return false;
        if (state->assigned[core])
            continue;
        state->assigned[core] = used = true;
        if (!evaluate_on(state, args, cores, i, words))
            return false;
    }
    if (used || cores->count == 0)
        return true;
    AUTO_LIST struct word_list overridden = {0}; /* a mistake in them is still a mistake */
    return evaluate_on(state, args, cores, 0, &overridden);
}

static bool has_entries(const struct item *list) {
    FOR_EACH_ITEM (item, list) {
        if (item_entry(item, "args") || item_entry(item, "core") || item_entry(item, "core_ranges"))
            return true;
    }
    return false;
}

/* Backwards, so that an expression is never worked out on a core for which a later entry wins. */
static bool read_runtime_args(struct runtime_args_reader *state, const struct item *list) {
    struct kernel *kernel = state->kernel;
    if (!has_entries(list))
        return !list || assign_args(state, list, &kernel->cores);
    if (!check_type(state->reader, list, ITEM_LIST))
        return false;
    for (unsigned i = list->count; i-- > 0;) {
        const struct item *entry = &list->children[i];
        struct core_list cores;
        if (!check_keys(state->reader, entry, NAMES("args", "core", "core_ranges", "order"), 1) ||
            !read_entry_cores(state, entry, &cores) ||
            !assign_args(state, item_get(entry, "args"), &cores))
            return false;
    }
    return true;
}

bool read_kernel_arguments(const struct reader *reader, const struct item *entry,
                           struct kernel *kernel) {
    AUTO_LIST struct split_accessor_list split_accessors = {0};
    struct argument_list compile_time = {&kernel->compile_time_args, true, &split_accessors};
    struct argument_list common = {&kernel->common_runtime_args, false, &split_accessors};
    struct runtime_args_reader state = {reader, entry, kernel, &split_accessors, {false}};
    return argument_list_add_all(reader, item_get(entry, "compile_time_args"), &compile_time) &&
           read_named_args(reader, entry, &split_accessors, kernel) &&
           argument_list_add_all(reader, item_get(entry, "common_runtime_args"), &common) &&
           read_runtime_args(&state, item_get(entry, "runtime_args")) &&
           argument_list_finish_accessors(reader, &common);
}
