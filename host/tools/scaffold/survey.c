/* Learns what a kernel asks for from the compiler. Its text gives only the names of variables. */
#include "host/base/files.h"
#include "host/image/inlined_calls.h"
#include "host/model/program/spec.h"
#include "host/tools/compile/scan.h"
#include "host/tools/scaffold/draft.h"

enum { MOST_INDICES = 1024, LONGEST_STATEMENT = 1000 };

/* Patterns for the part of a statement that comes before a fetch. */
#define ASSIGNED "(?s).*\\b([A-Za-z]\\w*)\\s*(?:\\[[^]]*\\]\\s*)?(?<![=!<>+|&*-])=(?!=)"
#define CONSTRUCTED "(?s)[\\w>](?<!return)\\s+([A-Za-z]\\w*)\\s*[({]"

#define BUFFER_ON_LINE                                                                             \
    "(?|\\bcb_\\w+\\(\\s*(?:\\w+::)*([A-Za-z]\\w*)\\s*,|\\b([A-Za-z]\\w*)\\.\\w+_(?:back|front)\\()"

/* From the start of the statement up to that position. */
static char *statement_before(struct source_position position) {
    g_autofree char *text = scan_read(position.file);
    const char *line = scan_to_line(text, position.line);
    const char *end = line + MIN(MAX(position.column, 1) - 1, strcspn(line, "\n"));
    const char *start = end;
    while (start > text && end - start < LONGEST_STATEMENT && !strchr(";}", start[-1]) &&
           !(start[-1] == '{' && g_ascii_isspace(*start)))
        start--;
    return g_strndup(start, (size_t)(end - start));
}

/* Patterns work on bytes, and would split other characters. */
static const char *intern_match(const char *pattern, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *ascii = g_str_to_ascii(valid, "C");
    g_autofree char *found = scan_first(pattern, ascii);
    return found ? g_intern_string(found) : NULL;
}

/* A helper may only return what it fetches, so the nearest caller that has a variable names it. */
static void describe(struct draft_argument *argument, struct source_position_list callers) {
    FOR_EACH (caller, callers) {
        g_autofree char *before = statement_before(caller);
        const char *name = intern_match(ASSIGNED, before) ?: intern_match(CONSTRUCTED, before);
        if (argument->use == USE_NUMBER)
            argument->use =
                intern_match("(" BEFORE_SEMAPHORE_ID ")[^()]*\\z", before)  ? USE_SEMAPHORE
                : intern_match("(" BEFORE_BASE_ADDRESS ")[^,]*\\z", before) ? USE_ADDRESS
                                                                            : USE_NUMBER;
        argument->name = name ?: "";
        if (name)
            return;
    }
}

static bool overlaps(const struct draft_argument *known, const struct draft_argument *wanted) {
    unsigned words = known->use == USE_ACCESSOR ? ACCESSOR_WORDS : 1;
    return known->list == wanted->list && known->key == wanted->key &&
           wanted->index - known->index < words;
}

/* Returns NULL if the kernel has it already. */
static struct draft_argument *add_argument(struct draft *draft, struct draft_kernel *kernel,
                                           struct draft_argument wanted,
                                           struct source_position_list callers) {
    unsigned place = 0;
    FOR_EACH (known, kernel->arguments) {
        if (overlaps(known, &wanted))
            return NULL;
        place += known->list < wanted.list ||
                 (known->list == wanted.list && known->index <= wanted.index);
    }
    wanted.name = wanted.key ?: "";
    describe(&wanted, callers);
    guess_argument(draft, kernel, &wanted);
    list_insert(&kernel->arguments, place, g_memdup2(&wanted, sizeof wanted));
    return kernel->arguments.items[place];
}

static struct draft_argument *add_named(struct draft *draft, struct draft_kernel *kernel,
                                        struct draft_argument wanted, const char *key) {
    wanted.key = g_intern_string(key);
    return add_argument(draft, kernel, wanted, (struct source_position_list){0});
}

static void add_binding(struct draft *draft, struct draft_kernel *kernel, struct binding binding) {
    static const enum draft_use USES[BINDING_KINDS] = {
        [BINDING_DFB] = USE_BUFFER, [BINDING_TENSOR] = USE_TENSOR, [BINDING_SEM] = USE_SEMAPHORE};
    struct draft_argument wanted = {LIST_FIRST_BINDING + binding.kind, .use = USES[binding.kind]};
    g_autofree char *value = binding.members.count > 0
                                 ? g_strdup_printf("[%s]", binding.members.items[0])
                                 : g_strdup_printf("%u", binding.number);
    if (binding.members.count > 0)
        wanted.use = USE_NUMBER;
    if (wanted.use == USE_NUMBER)
        wanted.value = g_intern_string(value);
    struct draft_argument *argument = add_named(draft, kernel, wanted, binding.name);
    guess_tensors(draft, kernel);
    if (binding.tensor == draft->smoke->sharded)
        argument->tensor->sharded = argument->tensor->in_l1 = true;
}

static void add_spec(struct draft *draft, struct draft_kernel *kernel,
                     const struct kernel_spec *spec) {
    FOR_EACH (binding, spec->bindings)
        add_binding(draft, kernel, binding);
    FOR_EACH (arg, spec->args) {
        const struct draft_argument wanted = {
            arg.list == ARGS_COMPILE_TIME ? LIST_NAMED_COMPILE_TIME : LIST_NAMED_RUNTIME,
            .array_size = arg.is_array ? arg.size : 0};
        add_named(draft, kernel, wanted, arg.name);
    }
}

void survey_names(struct draft *draft, struct draft_kernel *kernel) {
    const struct kernel *guess = &kernel->verdict->guess;
    FOR_EACH (arg, guess->named_compile_time_args)
        add_named(draft, kernel, (struct draft_argument){.list = LIST_NAMED_COMPILE_TIME},
                  arg.name);
    if (guess->spec)
        add_spec(draft, kernel, guess->spec);
    guess_tensors(draft, kernel);
}

/* The lines "FILE:LINE:COLUMN:   required from ..." that are not the HAL's. */
static struct source_position_list instantiators(const char *trace) {
    struct source_position_list positions = {0};
    g_autofree char *hal = path_in_share("hal");
    g_autoptr(GPtrArray) places = scan_all("^(.*?:\\d+:\\d+):   ", trace);
    for (unsigned i = 0; i < places->len; i++) {
        g_auto(GStrv) parts =
            g_regex_split_simple(":(?=\\d+(?::\\d+)?$)", places->pdata[i], G_REGEX_RAW, 0);
        if (!g_str_has_prefix(parts[0], hal))
            list_add(&positions,
                     (struct source_position){g_intern_string(parts[0]),
                                              (unsigned)g_ascii_strtoull(parts[1], NULL, 10),
                                              (unsigned)g_ascii_strtoull(parts[2], NULL, 10)});
    }
    return positions;
}

/* For each index that is past the list, the compiler says how it came to get_ct_arg<INDEX>(). */
bool survey_errors(struct draft *draft, struct draft_kernel *kernel, const char *messages) {
    g_autoptr(GPtrArray) traces = scan_all(
        "In instantiation of '.* (?:get_ct_arg|get_compile_time_vararg)\\(\\) \\[with .*?(?:Idx|Index) = (\\d+.*\\n(?:.*:   .*\\n)*)",
        messages);
    unsigned known = kernel->arguments.count;
    for (unsigned i = 0; i < traces->len; i++) {
        g_autofree char *accessor =
            scan_first("TensorAccessorArgs<(\\d+)(?:, \\d+)?>::field<", traces->pdata[i]);
        guint64 index = g_ascii_strtoull(accessor ?: traces->pdata[i], NULL, 10);
        AUTO_LIST struct source_position_list callers = instantiators(traces->pdata[i]);
        const struct draft_argument wanted = {LIST_COMPILE_TIME, (unsigned)index,
                                              .use = accessor ? USE_ACCESSOR : USE_NUMBER};
        if (index < MOST_INDICES)
            add_argument(draft, kernel, wanted, callers);
    }
    guess_tensors(draft, kernel);
    return kernel->arguments.count > known;
}

struct image_survey {
    struct draft *draft;
    struct draft_kernel *kernel;
};

static void add_fetch(const struct image_survey *survey, const struct inlined_call *call,
                      uint32_t index) {
    const struct draft_argument wanted = {
        strstr(call->function, "common") ? LIST_COMMON : LIST_RUNTIME, .index = index};
    if (index < MOST_INDICES)
        add_argument(survey->draft, survey->kernel, wanted, call->callers);
}

static const char *buffer_name(const struct inlined_call *call) {
    if (call->callers.count == 0)
        return "";
    g_autofree char *text = scan_read(call->callers.items[0].file);
    const char *start = scan_to_line(text, call->callers.items[0].line);
    g_autofree char *line = g_strndup(start, strcspn(start, "\n"));
    return intern_match(BUFFER_ON_LINE, line) ?: "";
}

static void add_buffer(const struct image_survey *survey, const struct inlined_call *call,
                       uint32_t index) {
    if (index >= survey->draft->smoke->chip.board->cb_count)
        return;
    struct draft_buffer *buffer = draft_buffer_at(survey->kernel, index, buffer_name(call));
    buffer->pushed |= strstr(call->function, "push") != NULL;
    buffer->waited_for |= strstr(call->function, "wait") || strstr(call->function, "pop");
}

static void add_semaphore(const struct image_survey *survey, const struct inlined_call *call,
                          uint32_t id) {
    (void)call;
    if (id < CRADLE_SEMAPHORES && !survey->draft->semaphores[id])
        survey->draft->semaphores[id] = "";
}

/* The HAL's functions that all others come down to. Metal 2.0's named arguments do so too. */
static const struct {
    const char *const *functions;
    enum { ANY_KERNEL, WITH_SPEC, WITHOUT_SPEC } applies;
    void (*add)(const struct image_survey *survey, const struct inlined_call *call, uint32_t value);
} CALLS[] = {
    {(const char *const[]){"get_arg_addr", "get_common_arg_addr", NULL}, WITHOUT_SPEC, add_fetch},
    {(const char *const[]){"get_vararg", "get_common_vararg", NULL}, WITH_SPEC, add_fetch},
    {(const char *const[]){"cb_reserve_back", "cb_push_back", "cb_wait_front", "cb_pop_front",
                           "llk_push_tiles", "llk_wait_tiles", "get_local_cb_interface", NULL},
     ANY_KERNEL, add_buffer},
    {(const char *const[]){"get_semaphore", NULL}, ANY_KERNEL, add_semaphore},
};

static void visit_call(const struct inlined_call *call, void *context) {
    const struct image_survey *survey = context;
    struct draft_kernel *kernel = survey->kernel;
    kernel->reads |= strstr(call->function, "async_read") != NULL;
    kernel->writes |= strstr(call->function, "async_write") != NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(CALLS); i++) {
        if (CALLS[i].applies == (kernel->verdict->guess.spec ? WITHOUT_SPEC : WITH_SPEC) ||
            !g_strv_contains(CALLS[i].functions, call->function))
            continue;
        kernel->has_runtime_indices |= call->constants.count == 0 && CALLS[i].add != add_semaphore;
        kernel->has_unknown_buffer |= call->constants.count == 0 && CALLS[i].add == add_buffer;
        FOR_EACH (value, call->constants)
            CALLS[i].add(survey, call, value);
    }
}

void survey_image(struct draft *draft, struct draft_kernel *kernel, const struct image *image) {
    image_visit_inlined_calls(image, visit_call, &(struct image_survey){draft, kernel});
    guess_tensors(draft, kernel);
}
