#include "host/image/probe.h"

#include <glob.h>

#include "host/base/files.h"
#include "host/base/packages.h"
#include "host/image/toolchain.h"
#include "host/image/words.h"

/* Names with Zba or Zbb match none of GCC's libraries, and it would pick those for rv64. */
#define LIBRARY_TARGET "-march=rv32im", "-mabi=ilp32"
#define NO_SOURCE "-x", "c++", "/dev/null"
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct probe {
    const char *cxx;
    GKeyFile *facts;
    GPtrArray *landmarks;
    GPtrArray *libc_folders; /* of picolibc's headers, if the compiler has it */
};

/* What the compiler prints, or NULL if it fails. */
static char *ask(const struct probe *probe, const char *const *flags, const char *const *more) {
    g_autoptr(GPtrArray) argv = words_new();
    words_add(argv, probe->cxx, LIBRARY_TARGET, NULL);
    words_add_all(argv, flags);
    if (more)
        words_add_all(argv, more);
    struct tool_result result;
    if (!toolchain_run(words_vector(argv), NULL, 0, &result, NULL))
        return NULL;
    if (result.outcome == TOOL_SUCCEEDED)
        return g_strstrip(result.output);
    g_free(result.output);
    return NULL;
}

static void record(const struct probe *probe, const char *name, const GPtrArray *list) {
    g_key_file_set_string_list(probe->facts, FACTS, name, words_vector(list), list->len);
}

static void read_command(struct probe *probe, char **words, GPtrArray *libraries) {
    if (g_path_is_absolute(words[0]))
        words_add(probe->landmarks, words[0], NULL);
    for (char **word = words; *word; word++) {
        if (g_str_has_prefix(*word, "-L"))
            words_add(libraries, *word + 2, NULL);
        else if (g_str_equal(*word, "-isystem") && word[1])
            words_add(probe->libc_folders, word[1], NULL);
    }
}

/* The commands that the driver would run name its passes, and its C library's folders. */
static bool find_libraries(struct probe *probe, GError **error) {
    g_autofree char *plan = ask(probe, WORDS("-###", NO_SOURCE, "--specs=picolibc.specs"), NULL);
    if (!plan)
        plan = ask(probe, WORDS("-###", NO_SOURCE), NULL);
    g_auto(GStrv) lines = g_strsplit(plan ? plan : "", "\n", -1);
    g_autoptr(GPtrArray) folders = words_new();
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = NULL;
        if (**line == ' ' && g_shell_parse_argv(*line, NULL, &words, NULL))
            read_command(probe, words, folders);
    }
    record(probe, FACT_LIBRARY_FOLDERS, folders);
    words_add_all(probe->landmarks, words_vector(folders));
    for (unsigned i = 0; i < folders->len; i++) {
        g_autofree char *libc = g_build_filename(folders->pdata[i], "libc.a", NULL);
        if (g_file_test(libc, G_FILE_TEST_EXISTS))
            return true;
    }
    g_autofree char *package = packages_for(LIBC_SPECS, 0);
    return fail_broken(error, "%s has no C library: install the package %s", probe->cxx, package);
}

/* Adopts the flags if the standard headers work with them. */
static bool try_headers(struct probe *probe, const char *const *flags) {
    g_autofree char *answer =
        ask(probe, flags, WORDS("-v", "-fsyntax-only", "-include", "cstdlib", NO_SOURCE));
    const char *list = answer ? strstr(answer, "#include <...> search starts here:\n") : NULL;
    if (!list)
        return false;
    g_auto(GStrv) lines = g_strsplit(list, "\n", -1);
    g_autoptr(GPtrArray) folders = words_new();
    for (char **line = lines + 1; *line && **line == ' '; line++)
        g_ptr_array_add(folders, g_canonicalize_filename(*line + 1, NULL));
    record(probe, FACT_HEADER_FOLDERS, folders);
    words_add_all(probe->landmarks, words_vector(folders));
    g_key_file_set_string_list(probe->facts, FACTS, FACT_HEADER_FLAGS, flags,
                               g_strv_length((char **)flags));
    return true;
}

/* The host's libstdc++ is nearly all portable, but suits only a compiler of its own version. */
static bool borrow_headers(struct probe *probe, unsigned major) {
    g_autofree char *pattern =
        g_strdup_printf("/usr/include/{*/c++/%u,c++/%u/*}/bits/c++config.h", major, major);
    glob_t found;
    if (glob(pattern, GLOB_BRACE, NULL, &found) != 0)
        return false;
    g_autofree char *bits = g_path_get_dirname(found.gl_pathv[0]);
    globfree(&found);
    g_autofree char *configuration = g_path_get_dirname(bits);
    g_autofree char *library = g_strdup_printf("/usr/include/c++/%u", major);
    g_autofree char *adapter = share_path("hal/runtime/borrowed");
    g_autoptr(GPtrArray) flags = words_new();
    words_add(flags, "-isystem", adapter, "-isystem", library, "-isystem", configuration, NULL);
    for (unsigned i = 0; i < probe->libc_folders->len; i++)
        words_add(flags, "-isystem", probe->libc_folders->pdata[i], NULL);
    return try_headers(probe, words_vector(flags));
}

static bool find_headers(struct probe *probe, const char *version, GError **error) {
    unsigned major = (unsigned)g_ascii_strtoull(version, NULL, 10);
    g_autofree char *package = packages_for("cstdint", major);
    return (probe->libc_folders->len == 0 && try_headers(probe, (const char *const[]){NULL})) ||
           try_headers(probe, WORDS("--specs=picolibcpp.specs")) || borrow_headers(probe, major) ||
           fail_broken(error, "%s has no C++ headers: install the package %s", probe->cxx, package);
}

GKeyFile *probe_compiler(const char *cxx, GError **error) {
    g_autoptr(GKeyFile) facts = g_key_file_new();
    g_autoptr(GPtrArray) landmarks = words_new();
    g_autoptr(GPtrArray) libc_folders = words_new();
    struct probe probe = {cxx, facts, landmarks, libc_folders};
    g_autofree char *works = ask(&probe, WORDS("-std=c++20", "-fsyntax-only", NO_SOURCE), NULL);
    g_autofree char *version = ask(&probe, WORDS("-dumpfullversion"), NULL);
    g_autofree char *linker = ask(&probe, WORDS("-print-prog-name=ld"), NULL);
    if (!works || !version || !linker) {
        fail_broken(error, "%s is not a g++ that compiles C++20 for rv32", cxx);
        return NULL;
    }
    if (!find_libraries(&probe, error) || !find_headers(&probe, version, error))
        return NULL;
    g_key_file_set_string(facts, FACTS, FACT_VERSION, version);
    g_key_file_set_string(facts, FACTS, FACT_LINKER, linker);
    words_add(landmarks, linker, NULL);
    record(&probe, FACT_LANDMARKS, landmarks);
    return g_steal_pointer(&facts);
}
