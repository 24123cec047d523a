#include "host/case/guard.h"

#include <sys/stat.h>
#include <unistd.h>

#include "host/base/files.h"
#include "host/base/output.h"
#include "host/case/outputs.h"

/* All are keyed by file_identity(). */
struct guard {
    GHashTable *inputs;    /* its path */
    GHashTable *outputs;   /* the flag that names it */
    GHashTable *conflicts; /* the two flags that name it, neither of which may write it */
};

struct guard *guard_new(void) {
    struct guard *guard = g_new(struct guard, 1);
    guard->inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    guard->outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guard->conflicts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return guard;
}

void guard_free(struct guard *guard) {
    g_hash_table_unref(guard->inputs);
    g_hash_table_unref(guard->outputs);
    g_hash_table_unref(guard->conflicts);
    g_free(guard);
}

void guard_add_input(struct guard *guard, const char *path) {
    if (path)
        g_hash_table_insert(guard->inputs, file_identity(path), g_strdup(path));
}

void guard_add_inputs(struct guard *guard, const GPtrArray *paths) {
    for (unsigned i = 0; i < paths->len; i++)
        guard_add_input(guard, paths->pdata[i]);
}

void guard_add_case(struct guard *guard, const struct test_case *test_case) {
    guard_add_input(guard, test_case->path);
    FOR_EACH (entry, test_case->tensors) {
        guard_add_input(guard, entry->initial.elements.path);
        guard_add_input(guard, entry->expected.contents.elements.path);
        guard_add_input(guard, entry->snapshot.path);
    }
    FOR_EACH (program, test_case->programs) {
        FOR_EACH (kernel, program->kernels)
            guard_add_input(guard, kernel->path);
    }
}

static bool check_identity(struct guard *guard, const char *flag, const char *path,
                           GError **error) {
    const struct origin origin = {path, 0};
    g_autofree char *identity = file_identity(path);
    const char *input = g_hash_table_lookup(guard->inputs, identity);
    const char *rival = g_hash_table_lookup(guard->outputs, identity);
    if (input && g_str_equal(input, path))
        return fail_at(error, origin, "--%s would replace this input; name another place", flag);
    if (input)
        return fail_at(error, origin, "--%s would replace the input %s; name another place", flag,
                       input);
    if (rival && !g_str_equal(rival, flag) && !g_hash_table_contains(guard->conflicts, identity))
        g_hash_table_insert(guard->conflicts, g_strdup(identity),
                            g_strdup_printf("--%s and --%s", rival, flag));
    const char *flags = g_hash_table_lookup(guard->conflicts, identity);
    g_hash_table_insert(guard->outputs, g_steal_pointer(&identity), (char *)flag);
    return !flags || fail_at(error, origin, "%s would both write this file", flags);
}

bool guard_check_file(struct guard *guard, const char *flag, const char *path, enum file_kind kind,
                      GError **error) {
    const struct origin origin = {path, 0};
    struct stat status = {.st_mode = S_IFREG};
    if (!path || (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)))
        return true;
    if (S_ISDIR(status.st_mode) || g_str_equal(path, "-"))
        return fail_at(error, origin, "--%s needs the name of a file", flag);
    if (!check_identity(guard, flag, path, error))
        return false;
    enum file_kind found = file_kind_of(path);
    return found == kind || found == FILE_OTHER || found == FILE_REPORT ||
           fail_at(error, origin, "--%s would replace this file, which is %s; name another place",
                   flag, file_kind_name(found));
}

bool guard_check_folder(const char *flag, const char *path, GError **error) {
    return !path || !g_file_test(path, G_FILE_TEST_EXISTS) ||
           g_file_test(path, G_FILE_TEST_IS_DIR) ||
           fail_at(error, (struct origin){path, 0}, "--%s needs a folder, but this is a file",
                   flag);
}

bool guard_check_run(struct guard *guard, const struct test_case *test_case,
                     const cradle_options *options, GError **error) {
    if (!guard_check_file(guard, "json", options->json_path, FILE_REPORT, error) ||
        !guard_check_file(guard, "trace", options->trace_path, FILE_OTHER, error) ||
        !guard_check_file(guard, "html", options->html_path, FILE_OTHER, error) ||
        !guard_check_folder("out", options->out_dir, error) ||
        !guard_check_folder("emit", options->emit_dir, error))
        return false;
    for (unsigned i = 0; test_case && options->out_dir && i < test_case->tensors.count; i++) {
        g_autofree char *path = outputs_path(options->out_dir, test_case->tensors.items[i]->tensor);
        if (!guard_check_file(guard, "out", path, FILE_ARRAY, error))
            return false;
    }
    return true;
}

bool guard_write_report(struct guard *guard, const char *flag, const char *path, const char *text,
                        GError **error) {
    return !path || (guard_check_file(guard, flag, path, FILE_REPORT, error) &&
                     output_write(path, text, strlen(text), error));
}

void guard_expire_report(const char *path, const char *text) {
    if (!path || output_is_in_place(path) || file_kind_of(path) != FILE_REPORT)
        return;
    if (!output_write(path, text, strlen(text), NULL) && access(path, W_OK) == 0)
        unlink(path); /* the disk is full */
}

GError *guard_unfinished_error(void) {
    GError *error = NULL;
    fail_broken(&error, "the command has not finished: it is still running, or it was stopped");
    return error;
}
