#include "host/tools/scaffold/scaffold.h"

#include <errno.h>
#include <unistd.h>

#include "host/image/strlist.h"
#include "host/image/toolchain.h"
#include "host/model/program/defines.h"
#include "host/tools/compile/scan.h"

/* Only the branches that the defines select. Headers stay out: their code would be taken for the
 * kernel's. */
static char *preprocess(const char *code, const char *cxx, const GPtrArray *defines,
                        bool is_compute, GError **error) {
    g_autoptr(Cache) cache = cache_open(error);
    g_autoptr(Toolchain) toolchain = cache ? toolchain_find(cache, cxx, error) : NULL;
    if (!toolchain)
        return NULL;
    g_autoptr(GPtrArray) argv = strlist_new();
    strlist_add(argv, toolchain->cxx, "-E", "-P", "-w", "-fno-diagnostics-show-caret", "-x", "c++",
                "/dev/fd/3", NULL);
    if (is_compute) /* what any of its threads does */
        strlist_add(argv, "-DTRISC_UNPACK", "-DTRISC_MATH", "-DTRISC_PACK", NULL);
    for (unsigned i = 0; i < defines->len; i++)
        strlist_add(argv, "-D", defines->pdata[i], NULL);

    g_autoptr(GRegex) unwanted = g_regex_new("^[ \\t]*#[ \\t]*(include|error|pragma).*",
                                             G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *alone = g_regex_replace_literal(unwanted, code, -1, 0, "", 0, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static(alone, strlen(alone));
    int file = memory_file_new(bytes, error);
    if (file < 0)
        return NULL;
    struct tool_result result = {0}; /* an #if that fails for want of a header still leaves text */
    toolchain_run(strlist_vector(argv), &file, 1, &result, error);
    close(file);
    return result.output;
}

static char *read_kernel(const char *path, GError **error) {
    if (access(path, R_OK) != 0) {
        fail_at(error, (struct origin){path, 0}, "cannot read it: %s", g_strerror(errno));
        return NULL;
    }
    g_autofree char *code = scan_read_with_headers(path, error);
    if (!code || g_regex_match_simple("kernel_main|" SCAN_OLD_MAIN, code, G_REGEX_RAW, 0))
        return g_steal_pointer(&code);
    fail_input(error, "%s: this is no kernel's source: it has no kernel_main", path);
    return NULL;
}

char *scaffold_case(const char *kernel_path, const char *folder, const cradle_options *options,
                    GError **error) {
    g_autofree char *source = scaffold_relative_path(folder, kernel_path);
    if (!g_utf8_validate(source, -1, NULL)) {
        fail_input(error, "%s: a case cannot name a path that is not UTF-8", kernel_path);
        return NULL;
    }
    g_autoptr(GPtrArray) defines = strlist_new();
    if (!defines_override(defines, options->defines, error))
        return NULL;
    g_autofree char *text = read_kernel(kernel_path, error);
    if (!text)
        return NULL;
    struct scaffold scaffold = {.is_compute = scan_is_compute(text)};
    g_autofree char *code = preprocess(text, options->cxx, defines, scaffold.is_compute, error);
    if (!code)
        return NULL;
    g_autofree char *ascii = g_str_to_ascii(code, "C"); /* patterns would split other characters */
    scaffold_parse(&scaffold, ascii);
    scaffold_guess_values(&scaffold);
    char *yaml = scaffold_write(&scaffold, source, folder, options, defines);
    list_clear_with(&scaffold.arguments, g_free);
    list_clear_with(&scaffold.tensors, g_free);
    list_clear_with(&scaffold.buffers, g_free);
    list_clear_with(&scaffold.semaphores, g_free);
    return yaml;
}
