#include "host/image/step.h"

#include <unistd.h>

#include "host/image/inputs.h"

enum { OUTPUT_FILE, RULE_FILE, OWN_FILES };
G_STATIC_ASSERT(PROCESS_FIRST_FILE + OWN_FILES == STEP_FIRST_OPERAND_FILE);

void product_clear(struct product *product) {
    g_clear_pointer(&product->bytes, g_bytes_unref);
    g_clear_pointer(&product->rule, g_bytes_unref);
    g_clear_pointer(&product->messages, g_free);
    g_clear_pointer(&product->path, g_free);
}

static unsigned operand_count(const struct step *step) {
    return step->operands ? step->operands->len : 0;
}

static bool is_relative(const GPtrArray *folders) {
    for (unsigned i = 0; folders && i < folders->len; i++) {
        if (!g_path_is_absolute(folders->pdata[i]))
            return true;
    }
    return false;
}

static struct digest key_of(const struct build_context *build, const struct step *step) {
    g_autoptr(GString) text = g_string_new(build->toolchain->identity.hex);
    g_autofree char *here = is_relative(step->folders) ? g_get_current_dir() : g_strdup("");
    digest_add(text, here);
    for (unsigned i = 0; i < step->command->len; i++)
        digest_add(text, step->command->pdata[i]);
    for (unsigned i = 0; i < operand_count(step); i++)
        digest_add_bytes(text, step->operands->pdata[i]);
    return digest_of(text->str, text->len);
}

static bool recall(const struct cache *cache, const struct step *step, struct digest key,
                   struct product *product) {
    g_autoptr(GBytes) inputs = cache_get(cache, key, ".depends");
    if (!inputs)
        return false;
    struct digest name = inputs_digest(inputs, key);
    g_autoptr(GBytes) messages = cache_get(cache, name, ".messages");
    g_autoptr(GBytes) rule = cache_get(cache, name, ".rule");
    if (!messages || !rule || !(product->bytes = cache_get(cache, name, step->suffix)))
        return false;
    product->rule = g_steal_pointer(&rule);
    product->messages = g_strndup(g_bytes_get_data(messages, NULL), g_bytes_get_size(messages));
    product->path = cache_path(cache, name, step->suffix);
    return true;
}

/* If a file changed while the tool ran, nobody knows which text the product came from. */
static void remember(const struct build_context *build, const struct step *step, struct digest key,
                     int64_t started, struct product *product) {
    struct cache *cache = build->cache;
    g_autoptr(GPtrArray) libraries = toolchain_library_headers(build->toolchain);
    g_autoptr(GBytes) inputs =
        step->folders ? inputs_list(product->rule, step->operands, step->folders, libraries)
                      : g_bytes_new(NULL, 0);
    if (!inputs)
        return;
    struct digest name = inputs_digest(inputs, key);
    g_autoptr(GBytes) messages = g_bytes_new(product->messages, strlen(product->messages) + 1);
    if (!inputs_changed_since(inputs, started) &&
        cache_put(cache, name, step->suffix, product->bytes) &&
        cache_put(cache, name, ".rule", product->rule) &&
        cache_put(cache, name, ".messages", messages) && cache_put(cache, key, ".depends", inputs))
        product->path = cache_path(cache, name, step->suffix);
}

static void close_file(void *file) {
    close(*(int *)file);
}

static GArray *open_files(const struct step *step, GError **error) {
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_set_clear_func(files, close_file);
    for (unsigned i = 0; i < OWN_FILES + operand_count(step); i++) {
        int file =
            memory_file_new(i < OWN_FILES ? NULL : step->operands->pdata[i - OWN_FILES], error);
        if (file < 0)
            return NULL;
        g_array_append_val(files, file);
    }
    return g_steal_pointer(&files);
}

static bool judge(const char *tool, const struct tool_result *result, GError **error) {
    if (result->outcome == TOOL_TIMED_OUT)
        return fail_input(error, "%s ran for minutes, and was stopped\n%s", tool, result->output);
    if (result->outcome == TOOL_KILLED || strstr(result->output, "signal terminated program"))
        return fail_broken(error, "%s was killed\n%s", tool, result->output);
    return result->outcome == TOOL_SUCCEEDED || fail_input(error, "%s", g_strchomp(result->output));
}

static bool run_tool(const struct build_context *build, const struct step *step, struct digest key,
                     struct product *product, GError **error) {
    g_autoptr(GArray) files = open_files(step, error);
    if (!files)
        return false;
    const int *file = (const int *)files->data;
    int64_t started = step->folders ? inputs_moment() : 0;
    struct tool_result result;
    if (!toolchain_run(words_vector(step->command), file, files->len, &result, error))
        return false;
    product->messages = result.output;
    if (!judge(step->command->pdata[0], &result, error) ||
        !(product->bytes = memory_file_read(file[OUTPUT_FILE], error)) ||
        !(product->rule = memory_file_read(file[RULE_FILE], error)))
        return false;
    remember(build, step, key, started, product);
    return true;
}

/* The precompiled header lies in the cache, where another run may evict it at any time. */
static bool run_with_pch(const struct build_context *build, const struct step *step,
                         struct digest key, struct product *product, GError **error) {
    g_autoptr(GPtrArray) command = words_new();
    words_add_all(command, words_vector(step->command));
    step->add_pch(build, command, step->context);
    struct step with_pch = *step;
    with_pch.command = command;
    g_autoptr(GError) failure = NULL;
    if (run_tool(build, &with_pch, key, product, &failure))
        return true;
    if (product->messages && strstr(product->messages, build->cache->folder)) {
        product_clear(product);
        return run_tool(build, step, key, product, error);
    }
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

bool step_take(const struct build_context *build, const struct step *step, struct product *product,
               GError **error) {
    struct digest key = key_of(build, step);
    if (recall(build->cache, step, key, product))
        return true;
    int claim = cache_claim(build->cache, key);
    bool done = recall(build->cache, step, key, product);
    if (!done && claim >= 0 && step->add_pch)
        done = run_with_pch(build, step, key, product, error);
    else if (!done)
        done = run_tool(build, step, key, product, error);
    cache_release(claim);
    return done;
}

bool step_recall(const struct build_context *build, const struct step *step,
                 struct product *product) {
    return recall(build->cache, step, key_of(build, step), product);
}
