/* What the compiler needs to know of a kernel: its file, its include paths and its macros. */
#include "host/case/sections.h"
#include "host/model/program/kernel_source.h"

enum { MAX_SEARCH_PATHS = 64 };

/* Those under that key of the map: one, or a list. */
static bool add_folders(const struct reader *reader, const struct item *map, const char *key,
                        GPtrArray *folders) {
    const struct item *item = item_get(map, key);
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
           add_folders(reader, reader->root, "kernel_paths", folders) &&
           add_folders(reader, reader->root, "include_paths", folders);
}

static bool read_defines(const struct reader *reader, const struct item *item,
                         struct kernel *kernel) {
    AUTO_LIST struct item_list pairs = {0};
    if (!read_pairs(reader, item, &pairs))
        return false;
    for (unsigned i = 0; i < pairs.count; i++) {
        const struct item *pair = &pairs.items[i];
        if (pair->type != ITEM_NULL && !check_type(reader, pair, ITEM_SCALAR))
            return false;
        /* With no value it is 1, as with -D. NULL is no YAML null here, but C's. */
        bool bare = pair->type == ITEM_NULL && !g_str_equal(pair->text, "NULL");
        if (!kernel_add_define(kernel, pair->key, bare ? "1" : pair->text, pair->origin,
                               reader->error))
            return false;
    }
    return true;
}

bool read_kernel_source(const struct reader *reader, const struct item *entry,
                        struct kernel *kernel) {
    const struct item *source = item_get(entry, "kernel_source");
    g_autoptr(GPtrArray) kernel_paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) include_paths = g_ptr_array_new_with_free_func(g_free);
    const struct source_search search = {kernel_paths, reader->folder, include_paths};
    return read_defines(reader, item_get(entry, "defines"), kernel) &&
           check_type(reader, source, ITEM_SCALAR) &&
           add_folders(reader, reader->root, "kernel_paths", kernel_paths) &&
           add_folders(reader, entry, "include_paths", include_paths) &&
           add_folders(reader, reader->root, "include_paths", include_paths) &&
           kernel_find_source(kernel, source->text, source->origin, &search, reader->options,
                              reader->error);
}
