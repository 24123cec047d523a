/* Lays a scaffold out as YAML, with a comment wherever the user has something to decide. */
#include <stdlib.h>

#include "host/base/files.h"
#include "host/base/json.h"
#include "host/model/program/program.h"
#include "host/tools/scaffold/scaffold.h"

enum { COMMENT_COLUMN = 34 };

#define SCHEMA_FILE "schema/case.schema.json"
#define OUTPUT_NAME "^(dst|dest|out|target|result)"

struct scaffold_writer {
    GString *text;
    const struct scaffold *scaffold;
};

char *scaffold_relative_path(const char *folder, const char *path) {
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *real_parent = realpath(parent, NULL);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *whole = real_parent ? g_build_filename(real_parent, name, NULL)
                                         : g_canonicalize_filename(path, NULL);
    size_t length = real_folder ? strlen(real_folder) : 0;
    bool inside = real_folder && g_str_has_prefix(whole, real_folder) && whole[length] == '/';
    return g_strdup(inside ? whole + length + 1 : whole);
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

static void add_heading(const struct scaffold_writer *writer, const char *folder,
                        const cradle_options *options) {
    g_autofree char *schema = path_in_share(SCHEMA_FILE);
    g_autofree char *address = g_filename_to_uri(schema, NULL, NULL);
    g_string_append_printf(writer->text, "# yaml-language-server: $schema=%s\n",
                           address ? address : SCHEMA_FILE);
    g_string_append(
        writer->text,
        "# Written by `cradle new`. Every shape and value is a guess: put in the host program's.\n");
    if (writer->scaffold->has_gaps)
        g_string_append(
            writer->text,
            "# The kernel works out some indices in ways that were not followed, so arguments,\n# tensors or buffers may be missing.\n");
    if (options->device) {
        g_string_append(writer->text, "device: ");
        add_scalar(writer->text, options->device);
        end_line(writer->text, "");
    }
    for (unsigned i = 0; i < options->include_paths->len; i++) {
        g_autofree char *path = scaffold_relative_path(folder, options->include_paths->pdata[i]);
        g_string_append(writer->text, i == 0 ? "include_paths:\n  - " : "  - ");
        add_scalar(writer->text, path);
        end_line(writer->text, "");
    }
    g_string_append_printf(writer->text, "constants: {PAGES: %d, PAGE_BYTES: 2048}\n",
                           writer->scaffold->counts_pages ? 4 : 1);
}

static bool is_fed(const struct scaffold_resource *buffer) {
    return buffer->waited_for && !buffer->pushed;
}

static void add_tensor(const struct scaffold_writer *writer, const char *name, const char *rest) {
    g_string_append(writer->text, "  ");
    add_scalar(writer->text, name);
    g_string_append_printf(writer->text,
                           writer->scaffold->has_rows
                               ? ": {dtype: bfloat16, shape: [PAGES, PAGE_BYTES / 2]%s}\n"
                               : ": {dtype: bfloat16, shape: [32, 32 * PAGES], layout: tile%s}\n",
                           rest);
}

static void add_tensors(const struct scaffold_writer *writer) {
    const struct scaffold *scaffold = writer->scaffold;
    g_string_append(
        writer->text,
        "\n# To check an output, add `expect: FILE.npy`, or `expect: {tensor: NAME}` for a copy.\ntensors:\n");
    unsigned seed = 0;
    for (unsigned i = 0; i < scaffold->tensors.count; i++) {
        const char *name = scaffold->tensors.items[i]->name;
        bool output =
            scaffold->writes && (!scaffold->reads || g_regex_match_simple(OUTPUT_NAME, name, 0, 0));
        g_autofree char *data =
            output ? g_strdup("") : g_strdup_printf(", data: {random: %u}", ++seed);
        add_tensor(writer, name, data);
    }
    FOR_EACH (buffer, scaffold->buffers) {
        if (!is_fed(buffer))
            continue;
        g_autofree char *name = g_strdup_printf("fed_%d", buffer->number);
        g_autofree char *data = g_strdup_printf(", memory: host, data: {random: %u}", ++seed);
        add_tensor(writer, name, data);
    }
}

static void add_resources(const struct scaffold_writer *writer, const char *key,
                          const struct scaffold_resource_list *resources, const char *number_key,
                          const char *rest) {
    if (resources->count > 0)
        g_string_append_printf(writer->text, "\n%s:\n", key);
    FOR_EACH (resource, *resources) {
        if (*resource->name)
            g_string_append_printf(writer->text, "  # %s\n", resource->name);
        g_string_append_printf(writer->text, "  - {%s: %d, core_ranges: all, %s}\n", number_key,
                               resource->number, rest);
    }
}

static int by_index(const void *left, const void *right) {
    return (int)(*(struct scaffold_argument *const *)left)->index -
           (int)(*(struct scaffold_argument *const *)right)->index;
}

static void add_argument(GString *text, const struct scaffold_argument *argument) {
    g_autofree char *comment = argument->key
                                   ? g_strdup("")
                                   : g_strdup_printf("%u%s%s", argument->index,
                                                     *argument->name ? ": " : "", argument->name);
    if (argument->key)
        g_string_append_printf(text, "      %s: %s", argument->key, argument->value);
    else
        g_string_append_printf(text, "      - %s", argument->value);
    end_line(text, comment);
}

static void add_list(const struct scaffold_writer *writer, enum scaffold_list list) {
    static const char *const KEYS[LIST_COUNT] = {"compile_time_args", "named_compile_time_args",
                                                 "common_runtime_args", "runtime_args"};
    struct scaffold_argument_list arguments = {0};
    FOR_EACH (argument, writer->scaffold->arguments) {
        if (argument->list == list)
            list_add(&arguments, argument);
    }
    list_sort(&arguments, by_index);
    if (arguments.count > 0)
        g_string_append_printf(writer->text, "    %s:\n", KEYS[list]);
    for (unsigned i = 0, next = 0; i < arguments.count; i++) {
        const struct scaffold_argument *argument = arguments.items[i];
        for (; next < argument->index; next++)
            add_argument(writer->text,
                         &(struct scaffold_argument){list, next, .name = "not seen in the source",
                                                     .value = "0"});
        if (argument->key || argument->index == next) {
            add_argument(writer->text, argument);
            next += argument->is_accessor ? ACCESSOR_WORDS : 1;
        }
    }
    list_clear(&arguments);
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

static enum kernel_role role_of(const struct scaffold *scaffold, const char *source) {
    if (scaffold->is_compute)
        return ROLE_COMPUTE;
    g_autofree char *name = g_path_get_basename(source);
    bool is_writer =
        strstr(name, "writer") || (!strstr(name, "reader") && scaffold->writes && !scaffold->reads);
    return is_writer ? ROLE_WRITER : ROLE_READER;
}

static void add_kernel(const struct scaffold_writer *writer, const char *source,
                       const GPtrArray *defines) {
    g_string_append(writer->text, "\nkernels:\n  - kernel_source: ");
    add_scalar(writer->text, source);
    g_string_append_printf(writer->text, "\n    config: %s\n    core_ranges: &cores [[0, 0, 0, 0]]",
                           KERNEL_ROLES[role_of(writer->scaffold, source)]);
    end_line(writer->text, "on more cores, use {split_start: N} and {split_count: N}");
    add_defines(writer->text, defines);
    for (enum scaffold_list list = 0; list < LIST_COUNT; list++)
        add_list(writer, list);
}

static void add_stand_ins(const struct scaffold_writer *writer) {
    const char *heading =
        "\n# The other end of each buffer. A drain keeps its pages if it names a host `tensor`.\nstand_ins:\n";
    FOR_EACH (buffer, writer->scaffold->buffers) {
        if (buffer->pushed == buffer->waited_for)
            continue;
        g_string_append(writer->text, heading);
        heading = "";
        if (is_fed(buffer))
            g_string_append_printf(writer->text,
                                   "  - {feed: %d, tensor: fed_%d, core_ranges: *cores}\n",
                                   buffer->number, buffer->number);
        else
            g_string_append_printf(writer->text, "  - {drain: %d, core_ranges: *cores}\n",
                                   buffer->number);
    }
}

char *scaffold_write(const struct scaffold *scaffold, const char *source, const char *folder,
                     const cradle_options *options, const GPtrArray *defines) {
    const struct scaffold_writer writer = {g_string_new(NULL), scaffold};
    add_heading(&writer, folder, options);
    add_tensors(&writer);
    add_resources(
        &writer, "cbs", &scaffold->buffers, "buffer_index",
        "data_format: bfloat16,\n     page_size: PAGE_BYTES, total_size: 2 * PAGES * PAGE_BYTES");
    add_resources(&writer, "semaphores", &scaffold->semaphores, "id", "initial_value: 0");
    add_kernel(&writer, source, defines);
    add_stand_ins(&writer);
    return g_string_free(writer.text, FALSE);
}
