/* What the compiler needs to know of a kernel: its file, its include paths and its macros. */
#include "host/case/defines.h"
#include "host/case/sections.h"

enum { MAX_SEARCH_PATHS = 64 };

/* The options' folders, then those under that key of the case: one, or a list. */
static bool add_folders(const struct reader *reader, const GPtrArray *from_options, const char *key,
                        GPtrArray *folders) {
    for (unsigned i = 0; i < from_options->len; i++)
        g_ptr_array_add(folders, g_strdup(from_options->pdata[i]));
    const struct item *item = item_get(reader->root, key);
    if (!item)
        return true;
    bool alone = item->type == ITEM_SCALAR;
    if (!alone && !check_length(reader, item, 0, MAX_SEARCH_PATHS))
        return false;
    for (unsigned i = 0; i < (alone ? 1 : item->count); i++) {
        char *folder = NULL;
        if (!read_path(reader, alone ? item : &item->children[i], &folder))
            return false;
        g_ptr_array_add(folders, folder);
    }
    return true;
}

/* After a slip in --kernel-path, the case's own kernels would run in place of those meant. */
static bool check_kernel_path_flags(const struct reader *reader) {
    const GPtrArray *folders = reader->options->kernel_paths;
    for (unsigned i = 0; i < folders->len; i++) {
        const char *folder = folders->pdata[i];
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
            return fail_input(reader->error, "--kernel-path: '%s' is not a folder", folder);
    }
    return true;
}

bool check_search_paths(const struct reader *reader) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    return check_kernel_path_flags(reader) &&
           add_folders(reader, reader->options->kernel_paths, "kernel_paths", folders) &&
           add_folders(reader, reader->options->include_paths, "include_paths", folders);
}

static bool list_candidates(const struct reader *reader, const char *source, GPtrArray *paths) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    bool relative = !g_path_is_absolute(source);
    if (relative && !add_folders(reader, reader->options->kernel_paths, "kernel_paths", folders))
        return false;
    for (unsigned i = 0; i < folders->len; i++)
        g_ptr_array_add(paths, g_build_filename(folders->pdata[i], source, NULL));
    g_ptr_array_add(paths, path_from_case(reader, source));
    const char *home = g_getenv("TT_METAL_HOME");
    if (relative && home && *home)
        g_ptr_array_add(paths, g_build_filename(home, source, NULL));
    return true;
}

static bool find_source(const struct reader *reader, const struct item *source, char **path) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!check_type(reader, source, ITEM_SCALAR) || !list_candidates(reader, source->text, paths))
        return false;
    for (unsigned i = 0; i < paths->len; i++) {
        if (g_file_test(paths->pdata[i], G_FILE_TEST_IS_REGULAR)) {
            *path = g_strdup(paths->pdata[i]);
            return true;
        }
    }
    g_ptr_array_add(paths, NULL);
    g_autofree char *tried = g_strjoinv(", ", (char **)paths->pdata);
    return refuse(reader, source, "cannot find the kernel '%s'; looked for %s", source->text,
                  tried);
}

static bool read_defines(const struct reader *reader, const struct item *item, GPtrArray *defines) {
    g_autoptr(GArray) pairs = read_pairs(reader, item);
    for (unsigned i = 0; pairs && i < pairs->len; i++) {
        const struct item *pair = &g_array_index(pairs, struct item, i);
        if (pair->type != ITEM_NULL && !check_type(reader, pair, ITEM_SCALAR))
            return false;
        /* With no value it is 1, as with -D. NULL is no YAML null here, but C's. */
        bool bare = pair->type == ITEM_NULL && !g_str_equal(pair->text, "NULL");
        const char *value = bare ? "1" : pair->text;
        const char *problem = define_problem(pair->key, value);
        if (problem)
            return refuse(reader, pair, "defines: '%s': %s", pair->key, problem);
        g_ptr_array_add(defines, g_strconcat(pair->key, "=", value, NULL));
    }
    return pairs && defines_override(defines, reader->options->defines, reader->error);
}

bool read_kernel_source(const struct reader *reader, const struct item *entry,
                        struct kernel *kernel) {
    return read_defines(reader, item_get(entry, "defines"), kernel->defines) &&
           add_folders(reader, reader->options->include_paths, "include_paths",
                       kernel->include_paths) &&
           find_source(reader, item_get(entry, "kernel_source"), &kernel->path);
}
