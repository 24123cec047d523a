/* Finding a suite's cases, and naming them. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "host/case/recognize.h"
#include "host/tools/suite/suite.h"

struct case_finder {
    struct suite *suite;
    GHashTable *seen;  /* real paths, since operands may overlap and links may loop */
    GHashTable *names; /* those of the cases */
    char *root;        /* the folder that all operands share, ending in a slash */
};

/* The length of a case's suffix at the end of `path`, or 0. */
static size_t suffix_length(const char *path) {
    static const char *const SUFFIXES[] = {".yaml", ".yml", ".json", NULL};
    g_autofree char *suffix = g_ascii_strdown(strrchr(path, '.') ?: "", -1);
    return g_strv_contains(SUFFIXES, suffix) ? strlen(suffix) : 0;
}

static char *shared_folder(const GPtrArray *paths) {
    char *shared = NULL;
    for (unsigned i = 0; i < paths->len; i++) {
        g_autofree char *path = g_canonicalize_filename(paths->pdata[i], NULL);
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        g_autofree char *full = g_build_filename(path, is_folder ? "/" : NULL, NULL);
        if (!shared)
            shared = g_strdup(full);
        size_t length = 0;
        while (shared[length] && shared[length] == full[length])
            length++;
        while (length > 1 && shared[length - 1] != '/')
            length--;
        shared[length] = '\0';
    }
    return shared;
}

/* Files that differ only in their suffix are told apart by a number. */
static char *unique_name(struct case_finder *finder, const char *path) {
    g_autofree char *full = g_canonicalize_filename(path, NULL);
    const char *below = g_str_has_prefix(full, finder->root) ? full + strlen(finder->root) : full;
    g_autofree char *stem = g_strndup(below, strlen(below) - suffix_length(below));
    char *name = g_strdup(stem);
    for (unsigned copy = 2; g_hash_table_contains(finder->names, name); copy++) {
        g_free(name);
        name = g_strdup_printf("%s-%u", stem, copy);
    }
    g_hash_table_add(finder->names, name);
    return name;
}

static bool first_visit(struct case_finder *finder, const char *folder, const char *name) {
    g_autofree char *real = realpath(folder, NULL);
    return g_hash_table_add(finder->seen, g_build_filename(real ? real : folder, name, NULL));
}

/* A link to a case is a case of its own: its relative paths start at the link's folder. */
static void add_case(struct case_finder *finder, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    if (first_visit(finder, folder, name))
        list_add(&finder->suite->cases, suite_case_new(path, unique_name(finder, path)));
}

/* When in doubt it is a case, so that a broken one fails and is not passed over. */
static void consider_file(struct case_finder *finder, const char *path) {
    if (case_recognize(path) != LIKENESS_OTHER)
        add_case(finder, path);
    else
        g_ptr_array_add(finder->suite->skipped, g_strdup(path));
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* By bytes and not by the locale, so that every machine cuts the same shards. */
static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool search_folder(struct case_finder *finder, const char *folder, GError **error) {
    if (!first_visit(finder, folder, NULL))
        return true;
    g_autofree struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, by_name);
    if (count < 0)
        return fail_at(error, (struct origin){folder, 0}, "cannot read it: %s", g_strerror(errno));
    bool fine = true;
    for (int i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, entries[i]->d_name, NULL);
        free(entries[i]);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            fine = fine && search_folder(finder, path, error);
        else if (suffix_length(path))
            consider_file(finder, path);
        else if (!g_file_test(path, G_FILE_TEST_EXISTS)) /* a broken link, perhaps to a folder */
            g_ptr_array_add(finder->suite->skipped, g_steal_pointer(&path));
    }
    return fine;
}

static bool search_path(struct case_finder *finder, const char *path, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_at(error, (struct origin){path, 0}, "cannot read it: %s", g_strerror(errno));
    if (S_ISDIR(status.st_mode))
        return search_folder(finder, path, error);
    add_case(finder, path);
    return true;
}

static bool fail_none_found(const GPtrArray *paths, GError **error) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned i = 0; i < paths->len; i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", (const char *)paths->pdata[i]);
    return fail_input(error, "no cases under %s (a case is a .yaml, .yml or .json file)",
                      list->str);
}

struct suite *suite_find(const GPtrArray *paths, GError **error) {
    g_autoptr(Suite) suite = g_new0(struct suite, 1);
    suite->skipped = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *root = shared_folder(paths);
    struct case_finder finder = {suite, seen, names, root};
    for (unsigned i = 0; i < paths->len; i++) {
        if (!search_path(&finder, paths->pdata[i], error))
            return NULL;
    }
    if (suite->cases.count == 0) {
        fail_none_found(paths, error);
        return NULL;
    }
    return g_steal_pointer(&suite);
}
