#include "host/model/program/kernel_path.h"

#include <fts.h>

#include "host/base/files.h"
#include "host/base/text.h"

enum { MOST_FILES_SEARCHED = 20000 };

/* The longest tail of `path` that is a file in the folder. Sets `length` to that tail's. */
static char *find_tail(const char *folder, const char *path, size_t *length) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    for (const char *tail = whole; (tail = strchr(tail, '/')) && *++tail;) {
        g_autofree char *candidate = g_build_filename(folder, tail, NULL);
        *length = strlen(tail);
        if (g_file_test(candidate, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&candidate);
    }
    return NULL;
}

/* A path that starts with ".." is no tail, but is looked for from the folder all the same. */
static char *find_in(const char *folder, const char *path, const char *written, size_t *length) {
    char *found = find_tail(folder, path, length);
    if (found || g_path_is_absolute(written))
        return found;
    g_autofree char *climbed = g_build_filename(folder, written, NULL);
    *length = 1;
    return g_file_test(climbed, G_FILE_TEST_IS_REGULAR) && !file_is_same(climbed, path)
               ? g_steal_pointer(&climbed)
               : NULL;
}

char *kernel_path_find(const GPtrArray *folders, const char *path, const char *written) {
    g_autofree char *plain = g_canonicalize_filename(written, "/");
    size_t enough = strlen(plain) - 1, longest = 0;
    char *best = NULL;
    for (unsigned i = 0; i < folders->len && longest < enough; i++) {
        size_t length = 0;
        g_autofree char *found = find_in(folders->pdata[i], path, written, &length);
        if (found && length > longest) {
            g_free(best);
            best = g_steal_pointer(&found);
            longest = length;
        }
    }
    return best;
}

/* The compiler drops a leading "./", so the spelling alone does not tell. */
static gboolean lies_in(const void *path, const void *folder) {
    g_autofree char *as_spelt = g_build_filename(folder, "/", NULL);
    g_autofree char *whole_folder = g_canonicalize_filename(folder, NULL);
    g_autofree char *start = g_build_filename(whole_folder, "/", NULL);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return g_str_has_prefix(path, as_spelt) || g_str_has_prefix(whole, start);
}

static gboolean holds(const void *folder, const void *path) {
    return lies_in(path, folder);
}

static bool any(const GPtrArray *paths, GEqualFunc relation, const char *other) {
    return g_ptr_array_find_with_equal_func((GPtrArray *)paths, other, relation, NULL);
}

static bool same_content(const char *path, const char *other) {
    g_autofree char *text = NULL, *others = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) &&
           g_file_get_contents(other, &others, NULL, NULL) && g_str_equal(text, others);
}

/* The compiler looks beside the including file before any folder, and nothing can change that. */
static bool check_none_shadowed(const GPtrArray *folders, const char *folder,
                                const GPtrArray *sources, GError **error) {
    for (unsigned i = 0; i < sources->len; i++) {
        const char *source = sources->pdata[i];
        size_t length = 0;
        g_autofree char *own =
            any(folders, holds, source) ? NULL : find_tail(folder, source, &length);
        if (own && !same_content(own, source))
            return fail_at(error, (struct origin){own, 0},
                           "--kernel-path has this file, but the compiler finds %s first; put the "
                           "kernel that includes it in %s too",
                           source, folder);
    }
    return true;
}

struct nearest_file {
    size_t distance;
    char *file; /* in the folder */
    const char *source;
};

static void consider(struct nearest_file *nearest, const FTSENT *entry, const GPtrArray *sources) {
    for (unsigned i = 0; i < sources->len; i++) {
        g_autofree char *name = g_path_get_basename(sources->pdata[i]);
        size_t distance = text_edit_distance(name, entry->fts_name);
        if (distance < nearest->distance) {
            g_free(nearest->file);
            *nearest =
                (struct nearest_file){distance, g_strdup(entry->fts_path), sources->pdata[i]};
        }
    }
}

static struct nearest_file find_nearest(const char *folder, const GPtrArray *sources) {
    struct nearest_file nearest = {.distance = SIZE_MAX};
    FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, NULL);
    unsigned seen = 0;
    for (FTSENT *entry; tree && seen++ < MOST_FILES_SEARCHED && (entry = fts_read(tree));) {
        if (entry->fts_level > FTS_ROOTLEVEL && entry->fts_name[0] == '.')
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F)
            consider(&nearest, entry, sources);
    }
    if (tree)
        fts_close(tree);
    return nearest;
}

static bool refuse_unused(const char *folder, const GPtrArray *sources, GError **error) {
    struct nearest_file nearest = find_nearest(folder, sources);
    g_autofree char *file = nearest.file;
    g_autofree char *why =
        file ? g_strdup_printf("the nearest match is %s, for %s", file, nearest.source)
             : g_strdup(sources->len ? "it has no files" : "no kernel was built");
    return fail_at(error, (struct origin){folder, 0},
                   "--kernel-path supplies no kernel and no header: %s", why);
}

bool kernel_path_check_headers(const GPtrArray *folders, const GPtrArray *sources, GError **error) {
    for (unsigned i = 0; i < folders->len; i++) {
        if (!check_none_shadowed(folders, folders->pdata[i], sources, error))
            return false;
    }
    return true;
}

bool kernel_path_check_used(const GPtrArray *folders, const GPtrArray *sources, GError **error) {
    for (unsigned i = 0; i < folders->len; i++) {
        if (!any(sources, lies_in, folders->pdata[i]))
            return refuse_unused(folders->pdata[i], sources, error);
    }
    return true;
}

GPtrArray *kernel_path_used(const GPtrArray *folders, const GPtrArray *sources) {
    GPtrArray *used = g_ptr_array_new();
    for (unsigned i = 0; i < folders->len; i++) {
        if (any(sources, lies_in, folders->pdata[i]))
            g_ptr_array_add(used, folders->pdata[i]);
    }
    return used;
}
