#include "host/tools/suite/precheck.h"

#include "host/case/run.h"
#include "host/model/program/kernel_path.h"

struct test_case_list LIST_OF(struct test_case *);

/* This shard's loaded, and then the others'. */
static const struct suite_case *case_at(const struct suite *suite, unsigned index) {
    unsigned own = suite->cases.count;
    return index < own ? suite->cases.items[index] : suite->other_shards.items[index - own];
}

/* A struct test_case for each case, or NULL. A pipe can be read only once, so it is left alone. */
static struct test_case_list load_all(const struct suite *suite, const cradle_options *options,
                                      struct guard *guard) {
    struct test_case_list loaded = {0};
    for (unsigned i = 0; i < suite->cases.count + suite->other_shards.count; i++) {
        const char *path = case_at(suite, i)->path;
        const cradle_options own = suite_case_options(case_at(suite, i), options);
        struct test_case *test_case =
            g_file_test(path, G_FILE_TEST_IS_REGULAR) ? case_load(path, &own, NULL) : NULL;
        guard_add_input(guard, path);
        if (test_case)
            guard_add_case(guard, test_case);
        list_add(&loaded, test_case);
    }
    return loaded;
}

static void add_kernels(GPtrArray *sources, const struct test_case *test_case) {
    FOR_EACH (program, test_case->programs) {
        FOR_EACH (kernel, program->kernels)
            g_ptr_array_add(sources, (char *)g_intern_string(kernel->path));
    }
}

/* Returns whether the case could be built, without which its headers are not known. */
static bool add_headers(GPtrArray *sources, const struct test_case *test_case,
                        const cradle_options *options) {
    g_autoptr(Build) build = test_case ? case_build(test_case, options, false, NULL) : NULL;
    for (unsigned i = 0; build && i < build->maps.count; i++) {
        FOR_EACH (image, build->maps.items[i]->images)
            g_ptr_array_extend(sources, image->sources, NULL, NULL);
    }
    return build != NULL;
}

/*
 * Cases are built only while some folder has supplied nothing. One of this shard's that does not
 * build has the more useful message, and fails the suite by itself.
 */
static bool check_kernel_paths(struct test_case_list loaded, unsigned own_count,
                               const cradle_options *options, GError **error) {
    const GPtrArray *folders = options->kernel_paths;
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (unsigned i = 0; i < loaded.count; i++) {
        if (loaded.items[i])
            add_kernels(sources, loaded.items[i]);
    }
    for (unsigned i = 0; i < loaded.count; i++) {
        g_autoptr(GPtrArray) used = kernel_path_used(folders, sources);
        if (used->len == folders->len ||
            (!add_headers(sources, loaded.items[i], options) && i < own_count))
            return true;
    }
    return kernel_path_check_used(folders, sources, error);
}

bool suite_precheck(const struct suite *suite, const cradle_options *options, struct guard *guard,
                    GError **error) {
    if (!options_check_folders(options, error) ||
        !guard_check_folder("out", options->out_dir, error) ||
        !guard_check_folder("emit", options->emit_dir, error) ||
        !guard_check_folder("trace", options->trace_path, error) ||
        !guard_check_folder("html", options->html_path, error))
        return false;
    struct test_case_list loaded = load_all(suite, options, guard);
    bool fine = true;
    for (unsigned i = 0; fine && i < MIN(suite->cases.count, loaded.count); i++) {
        const cradle_options own = suite_case_options(suite->cases.items[i], options);
        fine = guard_check_run(guard, loaded.items[i], &own, error);
    }
    if (fine && options->kernel_paths->len > 0)
        fine = check_kernel_paths(loaded, suite->cases.count, options, error);
    list_clear_with(&loaded, case_free);
    return fine;
}
