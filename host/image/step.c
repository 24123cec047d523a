#include "host/image/step.h"

#include <unistd.h>

#include "host/image/inputs.h"

enum { OUTPUT_FILE, RULE_FILE, OWN_FILES };
G_STATIC_ASSERT(PROCESS_FIRST_FILE + OWN_FILES == STEP_FIRST_OPERAND_FILE);

void build_output_clear(struct build_output *output) {
    g_clear_pointer(&output->bytes, g_bytes_unref);
    g_clear_pointer(&output->rule, g_bytes_unref);
    g_clear_pointer(&output->messages, g_free);
    g_clear_pointer(&output->path, g_free);
}

static bool is_relative(const GPtrArray *folders) {
    for (unsigned i = 0; folders && i < folders->len; i++) {
        if (!g_path_is_absolute(folders->pdata[i]))
            return true;
    }
    return false;
}

static struct digest key_of(const struct build_context *build, const struct build_step *step) {
    g_autoptr(GString) text = g_string_new(build->toolchain->identity.hex);
    g_autofree char *here = is_relative(step->folders) ? g_get_current_dir() : g_strdup("");
    digest_add(text, here);
    for (unsigned i = 0; i < step->command->len; i++)
        digest_add(text, step->command->pdata[i]);
    FOR_EACH (operand, step->operands)
        digest_add_bytes(text, operand);
    return digest_of(text->str, text->len);
}

static bool read_cached(const struct cache *cache, const struct build_step *step, struct digest key,
                        struct build_output *output) {
    g_autoptr(GBytes) inputs = cache_get(cache, key, ".depends");
    if (!inputs)
        return false;
    struct digest name = inputs_digest(inputs, key, cache->files);
    g_autoptr(GBytes) messages = cache_get(cache, name, ".messages");
    g_autoptr(GBytes) rule = cache_get(cache, name, ".rule");
    if (!messages || !rule || !(output->bytes = cache_get(cache, name, step->suffix)))
        return false;
    output->rule = g_steal_pointer(&rule);
    output->messages = g_strndup(g_bytes_get_data(messages, NULL), g_bytes_get_size(messages));
    output->path = cache_path(cache, name, step->suffix);
    return true;
}

struct step_memo {
    GMutex lock;
    GHashTable *outputs; /* by key */
};

static void build_output_free(void *output) {
    build_output_clear(output);
    g_free(output);
}

struct step_memo *step_memo_new(void) {
    struct step_memo *memo = g_new0(struct step_memo, 1);
    g_mutex_init(&memo->lock);
    memo->outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, build_output_free);
    return memo;
}

void step_memo_free(struct step_memo *memo) {
    g_hash_table_unref(memo->outputs);
    g_mutex_clear(&memo->lock);
    g_free(memo);
}

static struct build_output copy_of(const struct build_output *output) {
    return (struct build_output){.bytes = g_bytes_ref(output->bytes),
                                 .rule = g_bytes_ref(output->rule),
                                 .messages = g_strdup(output->messages),
                                 .path = g_strdup(output->path)};
}

static bool memo_get(struct step_memo *memo, struct digest key, struct build_output *output) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memo->lock);
    const struct build_output *known = g_hash_table_lookup(memo->outputs, key.hex);
    if (known)
        *output = copy_of(known);
    return known != NULL;
}

static void memo_put(struct step_memo *memo, struct digest key, const struct build_output *output) {
    const struct build_output copy = copy_of(output);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&memo->lock);
    g_hash_table_insert(memo->outputs, g_strdup(key.hex), g_memdup2(&copy, sizeof copy));
}

static bool load_cached(const struct cache *cache, const struct build_step *step, struct digest key,
                        struct build_output *output) {
    if (cache->steps && memo_get(cache->steps, key, output))
        return true;
    bool is_cached = read_cached(cache, step, key, output);
    if (cache->steps && is_cached)
        memo_put(cache->steps, key, output);
    return is_cached;
}

/* If a file changed while the tool ran, nobody knows which text the output came from. */
static void store_cached(const struct build_context *build, const struct build_step *step,
                         struct digest key, int64_t started, struct build_output *output) {
    struct cache *cache = build->cache;
    g_autoptr(GPtrArray) libraries = toolchain_library_headers(build->toolchain);
    g_autoptr(GBytes) inputs =
        step->folders ? inputs_list(output->rule, step->operands, step->folders, libraries)
                      : g_bytes_new(NULL, 0);
    if (!inputs)
        return;
    struct digest name = inputs_digest(inputs, key, NULL);
    g_autoptr(GBytes) messages = g_bytes_new(output->messages, strlen(output->messages) + 1);
    if (!inputs_changed_since(inputs, started) &&
        cache_put(cache, name, step->suffix, output->bytes) &&
        cache_put(cache, name, ".rule", output->rule) &&
        cache_put(cache, name, ".messages", messages) && cache_put(cache, key, ".depends", inputs))
        output->path = cache_path(cache, name, step->suffix);
}

static void close_files(struct file_list *files) {
    list_clear_with(files, close);
}

typedef struct file_list OpenFiles;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpenFiles, close_files)

static bool add_file(struct file_list *files, GBytes *bytes, GError **error) {
    int file = memory_file_new(bytes, error);
    if (file < 0)
        return false;
    list_add(files, file);
    return true;
}

static bool open_files(const struct build_step *step, struct file_list *files, GError **error) {
    for (unsigned i = 0; i < OWN_FILES; i++) {
        if (!add_file(files, NULL, error))
            return false;
    }
    FOR_EACH (operand, step->operands) {
        if (!add_file(files, operand, error))
            return false;
    }
    return true;
}

static bool check_result(const char *tool, const struct tool_result *result, GError **error) {
    if (result->outcome == TOOL_TIMED_OUT)
        return fail_input(error, "%s ran for minutes, and was stopped\n%s", tool, result->output);
    if (result->outcome == TOOL_KILLED || strstr(result->output, "signal terminated program"))
        return fail_broken(error, "%s was killed\n%s", tool, result->output);
    return result->outcome == TOOL_SUCCEEDED || fail_input(error, "%s", g_strchomp(result->output));
}

static bool run_tool(const struct build_context *build, const struct build_step *step,
                     struct digest key, struct build_output *output, GError **error) {
    g_auto(OpenFiles) files = {0};
    if (!open_files(step, &files, error))
        return false;
    const int *file = files.items;
    int64_t started = step->folders ? inputs_timestamp() : 0;
    struct tool_result result;
    if (!toolchain_run(strlist_vector(step->command), file, files.count, &result, error))
        return false;
    output->messages = result.output;
    if (!check_result(step->command->pdata[0], &result, error) ||
        !(output->bytes = memory_file_read(file[OUTPUT_FILE], error)) ||
        !(output->rule = memory_file_read(file[RULE_FILE], error)))
        return false;
    store_cached(build, step, key, started, output);
    return true;
}

/* The precompiled header lies in the cache, where another run may evict it at any time. */
static bool run_with_pch(const struct build_context *build, const struct build_step *step,
                         struct digest key, struct build_output *output, GError **error) {
    g_autoptr(GPtrArray) command = strlist_new();
    strlist_add_all(command, strlist_vector(step->command));
    step->add_pch(build, command, step->context);
    struct build_step with_pch = *step;
    with_pch.command = command;
    g_autoptr(GError) failure = NULL;
    if (run_tool(build, &with_pch, key, output, &failure))
        return true;
    if (output->messages && strstr(output->messages, build->cache->folder)) {
        build_output_clear(output);
        return run_tool(build, step, key, output, error);
    }
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

bool step_run(const struct build_context *build, const struct build_step *step,
              struct build_output *output, GError **error) {
    struct digest key = key_of(build, step);
    if (load_cached(build->cache, step, key, output))
        return true;
    int lock = cache_lock(build->cache, key);
    bool done = load_cached(build->cache, step, key, output);
    if (!done && lock >= 0 && step->add_pch)
        done = run_with_pch(build, step, key, output, error);
    else if (!done)
        done = run_tool(build, step, key, output, error);
    cache_unlock(lock);
    return done;
}

bool step_find_cached(const struct build_context *build, const struct build_step *step,
                      struct build_output *output) {
    return load_cached(build->cache, step, key_of(build, step), output);
}
