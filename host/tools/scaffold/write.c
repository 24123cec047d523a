/* Lays a draft out as YAML, with a comment wherever the user has something to decide. */
#include <stdlib.h>

#include "host/base/files.h"
#include "host/base/json.h"
#include "host/base/text.h"
#include "host/model/program/spec.h"
#include "host/tools/scaffold/draft.h"

enum { COMMENT_COLUMN = 34 };

#define SCHEMA_FILE "schema/case.schema.json"
#define FIRST_CORE "[[0, 0, 0, 0]]"

char *draft_relative_path(const char *folder, const char *path) {
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *real_parent = realpath(parent, NULL);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *whole = real_parent ? g_build_filename(real_parent, name, NULL)
                                         : g_canonicalize_filename(path, NULL);
    if (!real_folder)
        return g_steal_pointer(&whole);
    g_autofree char *relative = path_relative(whole, real_folder);
    return g_strdup(g_path_is_absolute(path) && g_str_has_prefix(relative, "../") ? whole
                                                                                  : relative);
}

/* A JSON string is a YAML string too. */
static void add_scalar(GString *text, const char *scalar) {
    json_t *string = json_of_text(scalar);
    g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    json_decref(string);
    bool plain = g_regex_match_simple("\\A(?!null\\z)[\\w/][\\w/.+-]*\\z", scalar,
                                      G_REGEX_RAW | G_REGEX_CASELESS, 0);
    g_string_append(text, plain ? scalar : quoted);
}

static void end_line(GString *text, const char *comment) {
    int width = (int)strlen(strrchr(text->str, '\n') + 1);
    if (*comment)
        g_string_append_printf(text, "%*s  # %s", MAX(COMMENT_COLUMN - width, 0), "", comment);
    g_string_append_c(text, '\n');
}

/* With a kernel whose count of pages was not found, only one page keeps them all in step. */
static unsigned page_count(const struct draft *draft) {
    FOR_EACH (kernel, draft->kernels) {
        if (!kernel->counts_pages)
            return 1;
    }
    return 4;
}

static void add_heading(GString *text, const struct draft *draft) {
    const cradle_options *options = draft->smoke->options;
    g_autofree char *schema = path_in_share(SCHEMA_FILE);
    g_autofree char *address = g_filename_to_uri(schema, NULL, NULL);
    g_string_append_printf(text, "# yaml-language-server: $schema=%s\n", address ?: SCHEMA_FILE);
    g_string_append(
        text,
        "# Written by `cradle new`. Every shape and value is a guess: put in the host program's.\n");
    if (options->device)
        g_string_append_printf(text, "device: %s\n", draft->smoke->chip.board->name);
    for (unsigned i = 0; i < options->include_paths->len; i++) {
        g_autofree char *path =
            draft_relative_path(draft->folder, options->include_paths->pdata[i]);
        g_string_append(text, i == 0 ? "include_paths:\n  - " : "  - ");
        add_scalar(text, path);
        end_line(text, "");
    }
    g_string_append_printf(text, "constants: {PAGES: %u, PAGE_BYTES: %d}\n", page_count(draft),
                           DRAFT_PAGE_BYTES);
}

/* A reader or a writer whose buffers are not all known is likely to be at that end of any. */
static bool may_serve_any(const struct draft *draft, enum kernel_role role) {
    FOR_EACH (kernel, draft->kernels) {
        if (kernel->role == role && kernel->has_unknown_buffer && draft->kernels.count > 1)
            return true;
    }
    return false;
}

static bool needs_feed(const struct draft *draft, unsigned index) {
    const struct draft_buffer buffer = draft_buffer_of_all(draft, index);
    return buffer.waited_for && !buffer.pushed && !may_serve_any(draft, ROLE_READER);
}

static bool needs_drain(const struct draft *draft, unsigned index) {
    const struct draft_buffer buffer = draft_buffer_of_all(draft, index);
    return buffer.pushed && !buffer.waited_for && !may_serve_any(draft, ROLE_WRITER);
}

static void add_tensor(GString *text, const struct draft_tensor *tensor, const char *memory,
                       unsigned seed) {
    g_autofree char *shape =
        tensor->row_bytes
            ? g_strdup_printf("[PAGES, %u / 2]", tensor->row_bytes)
            : g_strdup(tensor->has_rows ? "[PAGES, PAGE_BYTES / 2]" : "[32, 32 * PAGES]");
    g_string_append_printf(text, "  %s: {dtype: bfloat16, shape: %s%s", tensor->name, shape,
                           tensor->has_rows ? "" : ", layout: tile");
    if (memory)
        g_string_append_printf(text, ", memory: %s", memory);
    if (!tensor->is_output)
        g_string_append_printf(text, ", data: {random: %u}", seed);
    if (tensor->sharded)
        g_string_append_printf(
            text, ",\n    shard: {strategy: height, shape: %s, core_ranges: " FIRST_CORE "}",
            shape);
    g_string_append(text, "}\n");
}

static void add_tensors(GString *text, const struct draft *draft) {
    g_string_append(
        text,
        "\n# To check an output, add `expect: FILE.npy`, or `expect: {tensor: NAME}` for a copy.\ntensors:\n");
    unsigned seed = 0;
    bool has_rows = false;
    FOR_EACH (tensor, draft->tensors) {
        seed += !tensor->is_output;
        has_rows |= tensor->has_rows && !tensor->row_bytes;
        add_tensor(text, tensor, tensor->in_l1 ? "l1" : NULL, seed);
    }
    for (unsigned index = 0; index < CRADLE_MAX_CBS; index++) {
        g_autofree char *name = g_strdup_printf("fed_%u", index);
        if (needs_feed(draft, index))
            add_tensor(text, &(struct draft_tensor){name, .has_rows = has_rows}, "host", ++seed);
    }
}

/* The heading comes before the first entry only. */
static void start_entry(GString *text, const char **heading, const char *comment) {
    g_string_append(text, *heading);
    *heading = "";
    if (*comment)
        g_string_append_printf(text, "  # %s\n", comment);
}

static void add_buffers(GString *text, const struct draft *draft) {
    const char *heading = "\ncbs:\n";
    for (unsigned index = 0; index < draft->smoke->chip.board->cb_count; index++) {
        const char *name = draft_buffer_of_all(draft, index).name;
        if (!name && !draft->has_every_buffer)
            continue;
        start_entry(text, &heading, name ?: "");
        g_string_append_printf(text,
                               "  - {buffer_index: %u, core_ranges: all, data_format: bfloat16,\n"
                               "     page_size: PAGE_BYTES, total_size: 2 * PAGES * PAGE_BYTES}\n",
                               index);
    }
}

static void add_semaphores(GString *text, const struct draft *draft) {
    const char *heading = "\nsemaphores:\n";
    for (unsigned id = 0; id < CRADLE_SEMAPHORES; id++) {
        if (!draft->semaphores[id])
            continue;
        start_entry(text, &heading, draft->semaphores[id]);
        g_string_append_printf(text, "  - {id: %u, core_ranges: all, initial_value: 0}\n", id);
    }
}

static void add_value(GString *text, const struct draft_argument *argument) {
    if (argument->use == USE_ACCESSOR || argument->use == USE_ADDRESS)
        g_string_append_printf(text, "{%s: %s}",
                               argument->use == USE_ACCESSOR ? "accessor" : "address",
                               argument->tensor->name);
    else if (argument->use == USE_TENSOR)
        g_string_append(text, argument->tensor->name);
    else if (argument->use == USE_BUFFER)
        g_string_append_printf(text, "%u", argument->buffer->index);
    else if (argument->array_size > 0)
        g_string_append_printf(text, "[{repeat: %u, of: [%s]}]", argument->array_size,
                               argument->value);
    else
        g_string_append(text, argument->value);
}

/* An accessor's variable is only the first that depends on it, and its tensor has a name. */
static void add_argument(GString *text, const struct draft_argument *argument) {
    const char *name = argument->use == USE_ACCESSOR ? "" : argument->name;
    g_autofree char *comment = g_strdup_printf("%u%s%s", argument->index, *name ? ": " : "", name);
    g_string_append(text, argument->list >= LIST_FIRST_BINDING ? "        " : "      ");
    if (argument->key)
        add_scalar(text, argument->key);
    g_string_append(text, argument->key ? ": " : "- ");
    add_value(text, argument);
    end_line(text, argument->key ? "" : comment);
}

static void add_list_key(GString *text, enum draft_list list) {
    static const char *const KEYS[] = {"compile_time_args", "named_compile_time_args",
                                       "common_runtime_args", "runtime_args", "named_runtime_args"};
    if (list < LIST_FIRST_BINDING)
        g_string_append_printf(text, "    %s:\n", KEYS[list]);
    else
        g_string_append_printf(text, "      %s:\n", BINDING_NAMESPACES[list - LIST_FIRST_BINDING]);
}

static void add_arguments(GString *text, const struct draft_kernel *kernel) {
    const struct draft_argument *last = NULL;
    unsigned next = 0;
    FOR_EACH (argument, kernel->arguments) {
        if (argument->list >= LIST_FIRST_BINDING && (!last || last->list < LIST_FIRST_BINDING))
            g_string_append(text, "    bindings:\n");
        if (!last || last->list != argument->list) {
            add_list_key(text, argument->list);
            next = 0;
        }
        last = argument;
        for (; next < argument->index; next++)
            add_argument(text, &(struct draft_argument){argument->list, next,
                                                        .name = "not seen in use", .value = "0"});
        if (argument->key || argument->index == next) {
            add_argument(text, argument);
            next += argument->use == USE_ACCESSOR ? ACCESSOR_WORDS : 1;
        }
    }
    if (kernel->verdict->guess.spec && (!last || last->list < LIST_FIRST_BINDING))
        g_string_append(text, "    bindings: {}\n");
}

static void add_defines(GString *text, const GPtrArray *defines) {
    for (unsigned i = 0; i < defines->len; i++) {
        g_auto(GStrv) parts = g_strsplit(defines->pdata[i], "=", 2);
        g_string_append(text, i == 0 ? "    defines:\n      " : "      ");
        add_scalar(text, parts[0]);
        g_string_append(text, ": ");
        add_scalar(text, parts[1]);
        end_line(text, "");
    }
}

static void add_caveat(GString *text, const struct draft_kernel *kernel) {
    g_autofree char *problem = kernel->problem ? text_printable(kernel->problem) : NULL;
    g_autofree char *ascii =
        problem ? g_str_to_ascii(problem, "C") : NULL; /* YAML has other line ends */
    if (problem)
        g_string_append_printf(
            text,
            "  # This kernel does not build yet, so its runtime arguments and buffers may be missing:\n  # %s\n",
            ascii);
    else if (kernel->has_runtime_indices)
        g_string_append(
            text,
            "  # This kernel works out some indices as it runs, so arguments or buffers may be missing.\n");
}

static void add_kernels(GString *text, const struct draft *draft, const struct draft_kernel *only) {
    bool is_first = true;
    g_string_append(text, "\nkernels:\n");
    FOR_EACH (kernel, draft->kernels) {
        if (only && kernel != only)
            continue;
        add_caveat(text, kernel);
        g_string_append(text, "  - kernel_source: ");
        add_scalar(text, kernel->source);
        g_string_append_printf(text, "\n    config: %s\n    core_ranges: %s",
                               KERNEL_ROLES[kernel->role],
                               is_first ? "&cores " FIRST_CORE : "*cores");
        end_line(text, is_first ? "on more cores, use {split_start: N} and {split_count: N}" : "");
        add_defines(text, draft->smoke->defines);
        add_arguments(text, kernel);
        is_first = false;
    }
}

static void add_stand_ins(GString *text, const struct draft *draft) {
    const char *heading =
        "\n# The other end of each buffer. A drain keeps its pages if it names a host `tensor`.\nstand_ins:\n";
    for (unsigned index = 0; index < CRADLE_MAX_CBS; index++) {
        if (!needs_feed(draft, index) && !needs_drain(draft, index))
            continue;
        start_entry(text, &heading, "");
        if (needs_feed(draft, index))
            g_string_append_printf(text, "  - {feed: %u, tensor: fed_%u, core_ranges: *cores}\n",
                                   index, index);
        else
            g_string_append_printf(text, "  - {drain: %u, core_ranges: *cores}\n", index);
    }
}

char *draft_write(const struct draft *draft, const struct draft_kernel *only) {
    GString *text = g_string_new(NULL);
    add_heading(text, draft);
    add_tensors(text, draft);
    add_buffers(text, draft);
    add_semaphores(text, draft);
    add_kernels(text, draft, only);
    add_stand_ins(text, draft);
    return g_string_free(text, FALSE);
}
