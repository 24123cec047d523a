#include "host/base/files.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* The file that holds this code: the shared library, or else the program. */
static char *own_file(void) {
    static const char anchor;
    Dl_info info;
    struct link_map *map = NULL;
    dladdr1(&anchor, &info, (void **)&map, RTLD_DL_LINKMAP);
    return realpath(map && *map->l_name ? map->l_name : "/proc/self/exe", NULL);
}

char *path_relative(const char *path, const char *folder) {
    g_autofree char *absolute = g_canonicalize_filename(path, folder);
    g_auto(GStrv) to = g_strsplit(absolute + 1, "/", -1);
    g_auto(GStrv) from = g_strsplit(folder + 1, "/", -1);
    unsigned shared = 0;
    while (from[shared] && g_strcmp0(from[shared], to[shared]) == 0 && to[shared + 1])
        shared++;

    g_autofree char *rest = g_strjoinv("/", to + shared);
    GString *relative = g_string_new(rest);
    for (unsigned i = shared; from[i]; i++)
        g_string_prepend(relative, "../");
    return g_string_free(relative, false);
}

/* It is found once, and with no lock, which a fork could inherit. */
static const char *own_prefix(void) {
    static char *prefix;
    if (!g_atomic_pointer_get(&prefix)) {
        g_autofree char *file = own_file();
        g_autofree char *folder = g_path_get_dirname(file ? file : ".");
        char *found = g_path_get_dirname(folder);
        if (!g_atomic_pointer_compare_and_exchange(&prefix, NULL, found))
            g_free(found);
    }
    return g_atomic_pointer_get(&prefix);
}

char *path_in_share(const char *name) {
    return g_build_filename(own_prefix(), "share", "cradle", name, NULL);
}

char *path_resolve(const char *path) {
    char *real = realpath(path, NULL);
    if (real || g_str_equal(path, ".") || g_str_equal(path, "/"))
        return real ?: g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(path);
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path; /* "" in "new/" */
    g_autofree char *real_folder = path_resolve(folder);
    g_autofree char *joined = g_build_filename(real_folder, name, NULL);
    g_autofree char *plain = g_canonicalize_filename(joined, NULL);
    return realpath(plain, NULL) ?: g_steal_pointer(&plain);
}

bool path_is_under(const char *path, const char *folder) {
    return g_str_has_prefix(path, folder) && path[strlen(folder)] == '/';
}

bool path_is_under_any(const char *path, const GPtrArray *folders) {
    for (unsigned i = 0; i < folders->len; i++) {
        if (path_is_under(path, folders->pdata[i]))
            return true;
    }
    return false;
}

char *file_identity(const char *path) {
    g_autofree char *resolved = path_resolve(path);
    struct stat status;
    if (stat(path, &status) != 0 && stat(resolved, &status) != 0)
        return g_steal_pointer(&resolved);
    return g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

bool file_is_same(const char *path, const char *other) {
    g_autofree char *identity = file_identity(path), *others = file_identity(other);
    return g_str_equal(identity, others);
}

bool file_copy_sparse(int from, int to) {
    for (off_t start = 0; (start = lseek(from, start, SEEK_DATA)) >= 0;) {
        off_t end = lseek(from, start, SEEK_HOLE);
        if (lseek(to, start, SEEK_SET) < 0)
            return false;
        while (start < end) {
            if (sendfile(to, from, &start, (size_t)(end - start)) <= 0)
                return false;
        }
    }
    return errno == ENXIO && ftruncate(to, lseek(from, 0, SEEK_END)) == 0;
}

char *path_from(const char *folder, const char *path) {
    return g_path_is_absolute(path) || g_str_equal(folder, ".")
               ? g_strdup(path)
               : g_build_filename(folder, path, NULL);
}
