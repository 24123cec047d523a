#include "host/case/save.h"

#include "host/base/json.h"
#include "host/base/output.h"
#include "host/case/compute_config.h"
#include "host/case/save_expectation.h"
#include "host/case/save_spec.h"
#include "host/case/snapshot.h"
#include "host/model/program/listed.h"
#include "host/model/program/spec.h"

#define CASE_FILE "case.json"

/* How the file starts, as it has in every release. Each entry of a section then has a line. */
#define OPENING "{\"version\": 1\n, "

static json_t *words_json(const uint32_t *words, unsigned count) {
    json_t *list = json_array();
    for (unsigned i = 0; i < count; i++)
        json_array_append_new(list, json_integer(words[i]));
    return list;
}

static json_t *array_json(struct word_list words) {
    return words_json(words.items, words.count);
}

static json_t *tile_json(struct tile tile) {
    return json_pack("[ii]", (int)tile.height, (int)tile.width);
}

/* Core by core, which keeps their order. */
static json_t *cores_json(const struct core_list *cores, unsigned grid_width) {
    json_t *list = json_array();
    for (unsigned i = 0; i < cores->count; i++)
        json_array_append_new(list, json_pack("[ii]", (int)(cores->cores[i] % grid_width),
                                              (int)(cores->cores[i] / grid_width)));
    return list;
}

static json_t *name_json(const struct tensor *tensor) {
    return tensor ? json_string(tensor->name) : NULL;
}

static json_t *shard_json(const struct tensor *tensor) {
    const struct shard *shard = &tensor->shard;
    if (shard->strategy == SHARD_NONE)
        return NULL;
    return json_pack("{ss so so ss}", "strategy", SHARD_NAMES[shard->strategy - SHARD_HEIGHT],
                     "shape", words_json(shard->shape.dims, shard->shape.rank), "core_ranges",
                     cores_json(&shard->cores, tensor_shard_grid(tensor, tensor->chip).x),
                     "orientation", shard->col_major ? "col_major" : "row_major");
}

static json_t *tensor_json(const struct tensor *tensor, const char *snapshot) {
    return json_pack("{ss so ss so so* ss so* sI ss* so*}", "dtype", format_name(tensor->dtype),
                     "shape", words_json(tensor->shape.dims, tensor->shape.rank), "layout",
                     LAYOUT_NAMES[tensor->layout], "tile", tile_json(tensor->tile),
                     "transpose_tile", tensor->transpose_tile ? json_true() : NULL, "memory",
                     MEMORY_NAMES[tensor->memory], "shard", shard_json(tensor), "address",
                     (json_int_t)tensor->address, "snapshot", snapshot, "global_semaphore",
                     tensor->is_semaphore ? json_true() : NULL);
}

static bool add_tensor(json_t *entries, struct device *device, const struct tensor *tensor,
                       const char *folder, GError **error) {
    const struct written *written = device_written(device, tensor);
    g_autofree char *name = written->kind == WRITTEN_NOTHING
                                ? NULL
                                : g_strconcat("./", tensor->name, ".snapshot", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct tensor_view view;
    if (json_object_get(entries, tensor->name))
        return fail_at(error, tensor->origin, "another tensor is called '%s' too", tensor->name);
    json_object_set_new(entries, tensor->name, tensor_json(tensor, name));
    return !name || (device_read(device, tensor, &view, error) &&
                     snapshot_save(tensor, &view, written, path, error));
}

static json_t *cbs_json(const struct program *program) {
    json_t *list = json_array(), *formats = NULL;
    FOR_EACH (cb, program->cbs) {
        if (!cb->shares_memory)
            json_array_append_new(
                list, json_pack("{sI so so* so* so}", "total_size", (json_int_t)cb->total_bytes,
                                "core_ranges", cores_json(&cb->cores, program->chip->width),
                                "tensor", name_json(cb->tensor), "address_offset",
                                cb->tensor ? json_integer(cb->address - cb->tensor->address) : NULL,
                                "format_descriptors", formats = json_array()));
        json_array_append_new(formats,
                              json_pack("{si ss si so}", "buffer_index", (int)cb->index,
                                        "data_format", format_name(cb->format), "page_size",
                                        (int)cb->page_bytes, "tile", tile_json(cb->tile)));
    }
    return list;
}

static json_t *semaphores_json(const struct program *program) {
    json_t *list = json_array();
    FOR_EACH (semaphore, program->semaphores)
        json_array_append_new(list,
                              json_pack("{si so sI}", "id", (int)semaphore->id, "core_ranges",
                                        cores_json(&semaphore->cores, program->chip->width),
                                        "initial_value", (json_int_t)semaphore->initial_value));
    return list;
}

static json_t *config_json(const struct kernel *kernel) {
    if (kernel->risc == RISC_STAND_IN)
        return json_string(KERNEL_ROLES[ROLE_STAND_IN]);
    if (risc_is_trisc(kernel->risc))
        return json_pack("{so}", KERNEL_ROLES[ROLE_COMPUTE], compute_config_json(&kernel->compute));
    return json_pack("{ss si ss}", "processor", risc_name(kernel->risc), "noc", (int)kernel->noc,
                     "noc_mode", kernel->dynamic_noc ? "dynamic" : "dedicated");
}

static json_t *defines_json(const struct kernel *kernel) {
    json_t *defines = json_object();
    for (unsigned i = 0; i < kernel->defines->len; i++) {
        g_auto(GStrv) parts = g_strsplit(kernel->defines->pdata[i], "=", 2);
        json_object_set_new(defines, parts[0], json_of_text(parts[1]));
    }
    return defines;
}

/* Of a kernel that is not Metal 2.0's, the whole list. */
static struct word_list varargs_of(const struct kernel *kernel, enum arg_list list,
                                   struct word_list words) {
    unsigned first = kernel_first_vararg(kernel, list);
    return first ? (struct word_list){words.items + first, words.count - first, 0} : words;
}

static json_t *include_paths_json(const struct kernel *kernel) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < kernel->include_paths->len; i++)
        g_ptr_array_add(paths, g_canonicalize_filename(kernel->include_paths->pdata[i], NULL));
    return json_of_texts(paths);
}

static json_t *runtime_args_json(const struct kernel *kernel, const struct chip *chip) {
    json_t *list = json_array();
    for (unsigned i = 0; i < kernel->cores.count; i++) {
        struct word_list words = varargs_of(kernel, ARGS_PER_CORE, kernel->runtime_args.items[i]);
        const struct xy core = chip_logical(chip, kernel->cores.cores[i]);
        if (words.count > 0)
            json_array_append_new(
                list, json_pack("{s[ii] so}", "core", core.x, core.y, "args", array_json(words)));
    }
    return list;
}

/* By the path that it was found at, so that the case runs this very kernel from any folder. */
static char *save_source(const struct kernel *kernel, const char *folder, GError **error) {
    if (!kernel->source_code)
        return g_canonicalize_filename(kernel->path, NULL);
    g_autofree char *name = kernel_inline_name(kernel->source_code);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return output_write(path, kernel->source_code, strlen(kernel->source_code), error)
               ? g_strconcat("./", name, NULL)
               : NULL;
}

static bool add_kernel(json_t *entries, const struct kernel *kernel, const struct chip *chip,
                       const char *folder, GError **error) {
    if (kernel_is_later_thread(kernel))
        return true;
    g_autofree char *source = save_source(kernel, folder, error);
    json_t *entry =
        json_pack("{so so so so so so so so}", "kernel_source", json_of_text(source), "config",
                  config_json(kernel), "core_ranges", cores_json(&kernel->cores, chip->width),
                  "include_paths", include_paths_json(kernel), "defines", defines_json(kernel),
                  "compile_time_args", array_json(kernel->compile_time_args), "common_runtime_args",
                  array_json(varargs_of(kernel, ARGS_COMMON, kernel->common_runtime_args)),
                  "runtime_args", runtime_args_json(kernel, chip));
    if (entry)
        save_spec(entry, kernel);
    json_array_append_new(entries, entry);
    return source != NULL;
}

static json_t *stand_ins_json(const struct program *program) {
    json_t *list = json_array();
    FOR_EACH (stand_in, program->stand_ins) {
        bool counted = stand_in->pages[0] != UNCOUNTED_PAGES;
        json_array_append_new(
            list,
            json_pack("{si so* so* so so* sI so*}", STAND_IN_VERBS[stand_in->verb],
                      (int)stand_in->cb, "to",
                      stand_in->verb == STAND_IN_FORWARD ? json_integer(stand_in->to_cb) : NULL,
                      "tensor", name_json(stand_in->tensor), "core_ranges",
                      cores_json(&stand_in->cores, program->chip->width), "pages",
                      counted ? words_json(stand_in->pages, stand_in->cores.count) : NULL, "block",
                      (json_int_t)stand_in->block, "cycles",
                      stand_in->cycles ? json_integer(stand_in->cycles) : NULL));
    }
    return list;
}

static json_t *waivers_json(struct pattern_list waivers) {
    json_t *list = json_array();
    FOR_EACH (waiver, waivers) {
        g_autofree char *at = origin_text((struct origin){waiver.file, waiver.line});
        json_array_append_new(
            list, json_pack("{ss so}", "kind", KIND_NAMES[waiver.kind], "at", json_of_text(at)));
    }
    return list;
}

static void append_json(GString *text, const json_t *value, size_t flags) {
    g_autofree char *line = json_dumps(value, flags | JSON_ENCODE_ANY); /* GLib frees with free() */
    g_string_append(text, line);
}

/* Takes the list or map. */
static void append_section(GString *text, const char *key, json_t *entries) {
    bool is_map = json_is_object(entries);
    g_string_append_printf(text, "\n, \"%s\": %c", key, is_map ? '{' : '[');
    void *member = json_object_iter(entries);
    for (size_t i = 0; member || i < json_array_size(entries); i++) {
        json_auto_t *pair =
            member ? json_pack("{sO}", json_object_iter_key(member), json_object_iter_value(member))
                   : NULL;
        g_string_append(text, i ? "\n  , " : "\n    ");
        append_json(text, pair ?: json_array_get(entries, i), pair ? JSON_EMBED : 0);
        member = json_object_iter_next(entries, member);
    }
    g_string_append_printf(text, "\n  %c", is_map ? '}' : ']');
    json_decref(entries);
}

static char *case_text(const struct program *program, json_t *tensors, json_t *kernels,
                       struct pattern_list waivers) {
    const struct chip *chip = program->chip;
    GString *text = g_string_new(OPENING);
    g_string_append_printf(text, "\"device\": \"%s\", \"grid\": [%u, %u]", chip->board->name,
                           chip->width, chip->height);
    if (chip_l1_small_size(chip))
        g_string_append_printf(text, ", \"l1_small_size\": %u", chip_l1_small_size(chip));
    if (chip->worker_l1_size)
        g_string_append_printf(text, ", \"worker_l1_size\": %u", chip->worker_l1_size);
    append_section(text, "waivers", waivers_json(waivers));
    append_section(text, "tensors", json_incref(tensors));
    append_section(text, "cbs", cbs_json(program));
    append_section(text, "semaphores", semaphores_json(program));
    append_section(text, "kernels", json_incref(kernels));
    append_section(text, "stand_ins", stand_ins_json(program));
    return g_string_free(g_string_append(text, "\n}\n"), FALSE);
}

static bool check_replaceable(const char *path, GError **error) {
    g_autofree char *text = NULL;
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
           (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            g_file_get_contents(path, &text, NULL, NULL) && g_str_has_prefix(text, OPENING)) ||
           fail_at(error, (struct origin){path, 0},
                   "this file is no saved launch, and would be replaced; name another folder");
}

static void mark_unlisted(json_t *entries, const struct device *device,
                          const struct program *program) {
    for (const GList *link = device_allocator(device)->tensors.head; link; link = link->next) {
        const struct tensor *tensor = link->data;
        if (program_omits_tensor(program, tensor))
            json_object_set_new(json_object_get(entries, tensor->name), "unlisted", json_true());
    }
}

char *case_save(struct device *device, const struct program *program, struct pattern_list waivers,
                const struct expectation *expected, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, CASE_FILE, NULL);
    json_auto_t *tensors = json_object();
    json_auto_t *kernels = json_array();
    bool fine = check_replaceable(path, error);
    for (const GList *link = device_allocator(device)->tensors.head; link; link = link->next)
        fine = fine && add_tensor(tensors, device, link->data, folder, error);
    mark_unlisted(tensors, device, program);
    fine = fine && (!expected || expectation_save(expected, folder, tensors, error));
    FOR_EACH (kernel, program->kernels)
        fine = fine && add_kernel(kernels, kernel, program->chip, folder, error);
    g_autofree char *text = fine ? case_text(program, tensors, kernels, waivers) : NULL;
    return fine && output_write(path, text, strlen(text), error) ? g_steal_pointer(&path) : NULL;
}
