/* What the compiler needs to know of a kernel: its file, its include paths and its macros. */
#include "host/base/files.h"
#include "host/base/text.h"
#include "host/case/sections.h"
#include "host/model/defines.h"
#include "host/model/kernel_path.h"

enum { MAX_SEARCH_PATHS = 64 };

/* Those under that key of the case: one, or a list. */
static bool add_folders(const struct reader *reader, const char *key, GPtrArray *folders) {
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

bool check_search_paths(const struct reader *reader) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    return options_check_folders(reader->options, reader->error) &&
           add_folders(reader, "kernel_paths", folders) &&
           add_folders(reader, "include_paths", folders);
}

static bool list_candidates(const struct reader *reader, const char *source, GPtrArray *paths) {
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    bool relative = !g_path_is_absolute(source);
    if (relative && !add_folders(reader, "kernel_paths", folders))
        return false;
    for (unsigned i = 0; i < folders->len; i++)
        g_ptr_array_add(paths, g_build_filename(folders->pdata[i], source, NULL));
    g_ptr_array_add(paths, path_from_case(reader, source));
    const char *home = g_getenv("TT_METAL_HOME");
    if (relative && home && *home)
        g_ptr_array_add(paths, g_build_filename(home, source, NULL));
    return true;
}

static bool refuse_missing(const struct reader *reader, const struct item *source,
                           GPtrArray *paths) {
    const GPtrArray *folders = reader->options->kernel_paths;
    for (unsigned i = 0; i < folders->len; i++)
        g_ptr_array_insert(paths, (int)i, g_build_filename(folders->pdata[i], source->text, NULL));
    g_ptr_array_add(paths, NULL);
    g_autofree char *tried = g_strjoinv(", ", (char **)paths->pdata);
    return refuse(reader, source, "cannot find the kernel '%s'; looked for %s", source->text,
                  tried);
}

static bool find_source(const struct reader *reader, const struct item *source,
                        struct kernel *kernel) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!check_type(reader, source, ITEM_SCALAR) || !list_candidates(reader, source->text, paths))
        return false;
    const char *own = NULL;
    for (unsigned i = 0; !own && i < paths->len; i++)
        own = g_file_test(paths->pdata[i], G_FILE_TEST_IS_REGULAR) ? paths->pdata[i] : NULL;
    kernel->path =
        kernel_path_find(reader->options->kernel_paths, own ?: paths->pdata[0], source->text);
    if (!kernel->path)
        kernel->path = g_strdup(own);
    else if (own && !same_file(own, kernel->path))
        kernel->replaced_path = g_strdup(own);
    return kernel->path || refuse_missing(reader, source, paths);
}

/* A copy of a kernel still finds the headers that lie beside the original. */
static bool list_include_paths(const struct reader *reader, struct kernel *kernel) {
    GPtrArray *folders = kernel->include_paths;
    g_ptr_array_extend(folders, reader->options->include_paths, copy_text, NULL);
    g_ptr_array_extend(folders, reader->options->kernel_paths, copy_text, NULL);
    if (kernel->replaced_path)
        g_ptr_array_add(folders, g_path_get_dirname(kernel->replaced_path));
    return add_folders(reader, "include_paths", folders);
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
           find_source(reader, item_get(entry, "kernel_source"), kernel) &&
           list_include_paths(reader, kernel);
}
