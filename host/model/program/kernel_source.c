#include "host/model/program/kernel_source.h"

#include "host/base/files.h"
#include "host/base/text.h"
#include "host/model/program/defines.h"
#include "host/model/program/kernel_path.h"

const char *upstream_home(void) {
    const char *home = g_getenv("TT_METAL_HOME");
    return home && *home ? home : NULL;
}

static GPtrArray *list_candidates(const char *written, const struct source_search *search) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    bool relative = !g_path_is_absolute(written);
    for (unsigned i = 0; relative && i < search->kernel_paths->len; i++)
        g_ptr_array_add(paths, g_build_filename(search->kernel_paths->pdata[i], written, NULL));
    g_ptr_array_add(paths, path_from(search->base, written));
    if (relative && upstream_home())
        g_ptr_array_add(paths, g_build_filename(upstream_home(), written, NULL));
    return paths;
}

static const char *first_file(const GPtrArray *paths) {
    for (unsigned i = 0; i < paths->len; i++) {
        if (g_file_test(paths->pdata[i], G_FILE_TEST_IS_REGULAR))
            return paths->pdata[i];
    }
    return NULL;
}

static bool refuse_missing(const char *written, struct origin origin, GPtrArray *paths,
                           const GPtrArray *folders, GError **error) {
    for (unsigned i = 0; i < folders->len; i++)
        g_ptr_array_insert(paths, (int)i, g_build_filename(folders->pdata[i], written, NULL));
    g_ptr_array_add(paths, NULL);
    g_autofree char *tried = g_strjoinv(", ", (char **)paths->pdata);
    return fail_at(error, origin, "cannot find the kernel '%s'; looked for %s", written, tried);
}

/* A copy of a kernel still finds the headers that lie beside the original. */
static void list_include_paths(struct kernel *kernel, const struct source_search *search,
                               const cradle_options *options) {
    GPtrArray *folders = kernel->include_paths;
    g_ptr_array_extend(folders, options->include_paths, text_copy, NULL);
    g_ptr_array_extend(folders, options->kernel_paths, text_copy, NULL);
    if (kernel->replaced_path)
        g_ptr_array_add(folders, g_path_get_dirname(kernel->replaced_path));
    g_ptr_array_extend(folders, (GPtrArray *)search->include_paths, text_copy, NULL);
}

bool kernel_find_source(struct kernel *kernel, const char *written, struct origin origin,
                        const struct source_search *search, const cradle_options *options,
                        GError **error) {
    g_autoptr(GPtrArray) paths = list_candidates(written, search);
    const char *own = first_file(paths);
    kernel->path = kernel_path_find(options->kernel_paths, own ?: paths->pdata[0], written);
    if (!kernel->path && !own)
        return refuse_missing(written, origin, paths, options->kernel_paths, error);
    if (!kernel->path)
        kernel->path = g_strdup(own);
    else if (own && !file_is_same(own, kernel->path))
        kernel->replaced_path = g_strdup(own);
    list_include_paths(kernel, search, options);
    return defines_override(kernel->defines, options->defines, error);
}
