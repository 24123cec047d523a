#include "host/image/probe.h"

#include <glob.h>

#include "host/base/files.h"
#include "host/base/packages.h"
#include "host/image/strlist.h"
#include "host/image/toolchain.h"

/* Names with Zba or Zbb match none of GCC's libraries, and it would pick those for rv64. */
#define LIBRARY_TARGET "-march=rv32im", "-mabi=ilp32"
#define NO_SOURCE "-x", "c++", "/dev/null"
#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct compiler_probe {
    const char *cxx;
    GKeyFile *results;
    GPtrArray *stamped_paths;
    GPtrArray *libc_folders; /* of picolibc's headers, if the compiler has it */
};

/* What the compiler prints, or NULL if it fails. */
static char *run_compiler(const struct compiler_probe *probe, const char *const *flags,
                          const char *const *more) {
    g_autoptr(GPtrArray) argv = strlist_new();
    strlist_add(argv, probe->cxx, LIBRARY_TARGET, NULL);
    strlist_add_all(argv, flags);
    if (more)
        strlist_add_all(argv, more);
    struct tool_result result;
    if (!toolchain_run(strlist_vector(argv), NULL, 0, &result, NULL))
        return NULL;
    if (result.outcome == TOOL_SUCCEEDED)
        return g_strstrip(result.output);
    g_free(result.output);
    return NULL;
}

static void record(const struct compiler_probe *probe, const char *name, const GPtrArray *list) {
    g_key_file_set_string_list(probe->results, PROBE_GROUP, name, strlist_vector(list), list->len);
}

static void read_command(struct compiler_probe *probe, char **words, GPtrArray *libraries) {
    if (g_path_is_absolute(words[0]))
        strlist_add(probe->stamped_paths, words[0], NULL);
    for (char **word = words; *word; word++) {
        if (g_str_has_prefix(*word, "-L"))
            strlist_add(libraries, *word + 2, NULL);
        else if (g_str_equal(*word, "-isystem") && word[1])
            strlist_add(probe->libc_folders, word[1], NULL);
    }
}

/* The commands that the driver would run name its subprograms, and its C library's folders. */
static bool find_libraries(struct compiler_probe *probe, GError **error) {
    g_autofree char *plan =
        run_compiler(probe, ARGS("-###", NO_SOURCE, "--specs=picolibc.specs"), NULL);
    if (!plan)
        plan = run_compiler(probe, ARGS("-###", NO_SOURCE), NULL);
    g_auto(GStrv) lines = g_strsplit(plan ? plan : "", "\n", -1);
    g_autoptr(GPtrArray) folders = strlist_new();
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = NULL;
        if (**line == ' ' && g_shell_parse_argv(*line, NULL, &words, NULL))
            read_command(probe, words, folders);
    }
    record(probe, PROBE_LIBRARY_FOLDERS, folders);
    strlist_add_all(probe->stamped_paths, strlist_vector(folders));
    for (unsigned i = 0; i < folders->len; i++) {
        g_autofree char *libc = g_build_filename(folders->pdata[i], "libc.a", NULL);
        if (g_file_test(libc, G_FILE_TEST_EXISTS))
            return true;
    }
    g_autofree char *package = packages_for(LIBC_SPECS, 0);
    return fail_broken(error, "%s has no C library: install the package %s", probe->cxx, package);
}

/* Adopts the flags if the standard headers work with them. */
static bool try_headers(struct compiler_probe *probe, const char *const *flags) {
    g_autofree char *answer =
        run_compiler(probe, flags, ARGS("-v", "-fsyntax-only", "-include", "cstdlib", NO_SOURCE));
    const char *list = answer ? strstr(answer, "#include <...> search starts here:\n") : NULL;
    if (!list)
        return false;
    g_auto(GStrv) lines = g_strsplit(list, "\n", -1);
    g_autoptr(GPtrArray) folders = strlist_new();
    for (char **line = lines + 1; *line && **line == ' '; line++)
        g_ptr_array_add(folders, g_canonicalize_filename(*line + 1, NULL));
    record(probe, PROBE_HEADER_FOLDERS, folders);
    strlist_add_all(probe->stamped_paths, strlist_vector(folders));
    g_key_file_set_string_list(probe->results, PROBE_GROUP, PROBE_HEADER_FLAGS, flags,
                               g_strv_length((char **)flags));
    return true;
}

/* The host's libstdc++ is nearly all portable, but suits only a compiler of its own version. */
static bool try_host_headers(struct compiler_probe *probe, unsigned major) {
    g_autofree char *pattern =
        g_strdup_printf("/usr/include/{*/c++/%u,c++/%u/*}/bits/c++config.h", major, major);
    glob_t found;
    if (glob(pattern, GLOB_BRACE, NULL, &found) != 0)
        return false;
    g_autofree char *bits = g_path_get_dirname(found.gl_pathv[0]);
    globfree(&found);
    g_autofree char *configuration = g_path_get_dirname(bits);
    g_autofree char *library = g_strdup_printf("/usr/include/c++/%u", major);
    g_autofree char *adapter = path_in_share("hal/runtime/borrowed");
    g_autoptr(GPtrArray) flags = strlist_new();
    strlist_add(flags, "-isystem", adapter, "-isystem", library, "-isystem", configuration, NULL);
    for (unsigned i = 0; i < probe->libc_folders->len; i++)
        strlist_add(flags, "-isystem", probe->libc_folders->pdata[i], NULL);
    return try_headers(probe, strlist_vector(flags));
}

static bool find_headers(struct compiler_probe *probe, const char *version, GError **error) {
    unsigned major = (unsigned)g_ascii_strtoull(version, NULL, 10);
    g_autofree char *package = packages_for("cstdint", major);
    return (probe->libc_folders->len == 0 && try_headers(probe, (const char *const[]){NULL})) ||
           try_headers(probe, ARGS("--specs=picolibcpp.specs")) || try_host_headers(probe, major) ||
           fail_broken(error, "%s has no C++ headers: install the package %s", probe->cxx, package);
}

GKeyFile *probe_compiler(const char *cxx, GError **error) {
    g_autoptr(GKeyFile) results = g_key_file_new();
    g_autoptr(GPtrArray) stamped_paths = strlist_new();
    g_autoptr(GPtrArray) libc_folders = strlist_new();
    struct compiler_probe probe = {cxx, results, stamped_paths, libc_folders};
    g_autofree char *works =
        run_compiler(&probe, ARGS("-std=c++20", "-fsyntax-only", NO_SOURCE), NULL);
    g_autofree char *version = run_compiler(&probe, ARGS("-dumpfullversion"), NULL);
    g_autofree char *linker = run_compiler(&probe, ARGS("-print-prog-name=ld"), NULL);
    if (!works || !version || !linker) {
        fail_broken(error, "%s is not a g++ that compiles C++20 for rv32", cxx);
        return NULL;
    }
    if (!find_libraries(&probe, error) || !find_headers(&probe, version, error))
        return NULL;
    g_key_file_set_string(results, PROBE_GROUP, PROBE_VERSION, version);
    g_key_file_set_string(results, PROBE_GROUP, PROBE_LINKER, linker);
    strlist_add(stamped_paths, linker, NULL);
    record(&probe, PROBE_STAMPED_PATHS, stamped_paths);
    return g_steal_pointer(&results);
}
