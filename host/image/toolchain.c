#include "host/image/toolchain.h"

#include <sys/stat.h>

#include "host/base/files.h"
#include "host/base/numbers.h"
#include "host/base/packages.h"
#include "host/image/probe.h"
#include "host/image/strlist.h"

enum { TIMEOUT_SECONDS = 300 };

bool toolchain_run(const char *const *argv, const int *files, size_t file_count,
                   struct tool_result *result, GError **error) {
    static const char *const IGNORED[] = {
        "CPATH",         "C_INCLUDE_PATH",  "CPLUS_INCLUDE_PATH",  "LIBRARY_PATH",
        "COMPILER_PATH", "GCC_EXEC_PREFIX", "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES",
    };
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(IGNORED); i++)
        environment = g_environ_unsetenv(environment, IGNORED[i]);
    struct tool_run run = {{argv, (const char *const *)environment, files, file_count},
                           .timeout_seconds = TIMEOUT_SECONDS};
    return tool_run(&run, result, error);
}

/* A package's files are too large to read on every run, and an upgrade replaces them. */
static void add_stamp(GString *text, const char *path) {
    struct stat status = {0};
    stat(path, &status);
    g_string_append_printf(text, "%s %jd %jd\n", path, (intmax_t)status.st_size,
                           (intmax_t)nanoseconds(status.st_mtim));
}

static char **list_of(GKeyFile *results, const char *name) {
    char **list = g_key_file_get_string_list(results, PROBE_GROUP, name, NULL, NULL);
    return list ? list : g_new0(char *, 1);
}

static struct digest identify(GKeyFile *results, struct digest key) {
    g_autoptr(GString) text = g_string_new(key.hex);
    g_auto(GStrv) stamped_paths = list_of(results, PROBE_STAMPED_PATHS);
    for (char **path = stamped_paths; *path; path++)
        add_stamp(text, *path);
    return digest_of(text->str, text->len);
}

static GKeyFile *load_cached(const struct cache *cache, struct digest key) {
    g_autoptr(GBytes) bytes = cache_get(cache, key, ".toolchain");
    g_autoptr(GKeyFile) results = g_key_file_new();
    if (!bytes || !g_key_file_load_from_bytes(results, bytes, G_KEY_FILE_NONE, NULL))
        return NULL;
    g_autofree char *then = g_key_file_get_string(results, PROBE_GROUP, "identity", NULL);
    struct digest now = identify(results, key);
    return g_strcmp0(then, now.hex) == 0 ? g_steal_pointer(&results) : NULL;
}

static GKeyFile *probe_and_store(struct cache *cache, struct digest key, const char *cxx,
                                 GError **error) {
    GKeyFile *results = probe_compiler(cxx, error);
    if (!results)
        return NULL;
    struct digest identity = identify(results, key);
    g_key_file_set_string(results, PROBE_GROUP, "identity", identity.hex);
    size_t size = 0;
    char *text = g_key_file_to_data(results, &size, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, size);
    cache_put(cache, key, ".toolchain", bytes);
    return results;
}

static char *locate(const char *cxx, GError **error) {
    char *path = g_find_program_in_path(cxx ? cxx : DEFAULT_CXX);
    if (path)
        return path;
    g_autofree char *compiler = packages_for(DEFAULT_CXX, 0);
    g_autofree char *libc = packages_for(LIBC_SPECS, 0);
    if (cxx)
        fail_broken(error, "cannot find the compiler '%s' that --cxx names", cxx);
    else
        fail_broken(error,
                    "cannot find " DEFAULT_CXX
                    ": install the packages %s and %s, or name another RISC-V g++ with --cxx",
                    compiler, libc);
    return NULL;
}

struct toolchain *toolchain_find(struct cache *cache, const char *cxx, GError **error) {
    g_autofree char *path = locate(cxx, error);
    if (!path)
        return NULL;
    g_autofree char *share = path_in_share("hal");
    g_autoptr(GString) text = g_string_new(CRADLE_VERSION);
    digest_add(text, share);
    add_stamp(text, path);
    struct digest key = digest_of(text->str, text->len);
    g_autoptr(GKeyFile) results = load_cached(cache, key);
    if (!results && !(results = probe_and_store(cache, key, path, error)))
        return NULL;
    struct toolchain toolchain = {
        .cxx = g_steal_pointer(&path),
        .linker = g_key_file_get_string(results, PROBE_GROUP, PROBE_LINKER, NULL),
        .version = g_key_file_get_string(results, PROBE_GROUP, PROBE_VERSION, NULL),
        .header_flags = list_of(results, PROBE_HEADER_FLAGS),
        .header_folders = list_of(results, PROBE_HEADER_FOLDERS),
        .library_folders = list_of(results, PROBE_LIBRARY_FOLDERS),
        .identity = identify(results, key),
    };
    return g_memdup2(&toolchain, sizeof toolchain);
}

GPtrArray *toolchain_library_headers(const struct toolchain *toolchain) {
    GPtrArray *folders = strlist_new();
    g_ptr_array_add(folders, path_in_share("hal"));
    g_ptr_array_add(folders, path_in_share("abi"));
    strlist_add_all(folders, (const char *const *)toolchain->header_folders);
    return folders;
}

void toolchain_free(struct toolchain *toolchain) {
    g_free(toolchain->cxx);
    g_free(toolchain->linker);
    g_free(toolchain->version);
    g_strfreev(toolchain->header_flags);
    g_strfreev(toolchain->header_folders);
    g_strfreev(toolchain->library_folders);
    g_free(toolchain);
}
