#include "host/case/file_kind.h"

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

#include "host/base/files.h"
#include "host/case/recognize.h"

enum { SAMPLE_BYTES = 16 << 10 };

/* The first rule with either pattern matching counts. */
static const struct {
    enum file_kind kind;
    const char *name;
    const char *content;
    const char *suffixes;
} RULES[] = {
    {FILE_REPORT, "a report",
     "\\A(\\{\\s*\"version\": \\d+,\\s*(\"status\":|\"device\": \"\\w+\",\\s*\"kernels\": "
     "\\[\\s*\\{\\s*\"kernel\":)|<\\?xml.*\\s*<testsuites>\\s*<testsuite name=\"cradle\")",
     NULL},
    {FILE_ARRAY, "a tensor's data", "\\A\\x93NUMPY", "npy|npz|snapshot"},
    {FILE_BASELINE, "a baseline", "^(\\xEF\\xBB\\xBF)?cradle-baseline ", NULL},
    {FILE_SOURCE, "a source file", "^[ \\t]*#[ \\t]*(include|pragma|define)\\b",
     "c|cc|cpp|cxx|h|hh|hpp|hxx|inc|inl|ipp|tpp|s|py"},
    {FILE_CASE, "a case", NULL, "yaml|yml"},
};

static bool matches(const char *pattern, const char *bytes, size_t size) {
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    return g_regex_match_full(regex, bytes, (gssize)size, 0, 0, NULL, NULL);
}

static bool has_suffix(const char *path, const char *suffixes) {
    g_autofree char *pattern = g_strdup_printf("\\.(%s)\\z", suffixes);
    return matches(pattern, path, strlen(path));
}

enum file_kind file_kind_of(const char *path) {
    g_autofree char *real = path_resolve(path);
    FILE *file = g_file_test(real, G_FILE_TEST_IS_REGULAR) ? fopen(real, "rbe") : NULL;
    if (!file)
        return FILE_OTHER;
    char sample[SAMPLE_BYTES];
    size_t size = fread(sample, 1, sizeof sample, file);
    fclose(file);
    for (size_t i = 0; size > 0 && i < G_N_ELEMENTS(RULES); i++) {
        if ((RULES[i].content && matches(RULES[i].content, sample, size)) ||
            (RULES[i].suffixes && has_suffix(real, RULES[i].suffixes)))
            return RULES[i].kind;
    }
    return case_recognize(real) == LIKENESS_CASE ? FILE_CASE : FILE_OTHER;
}

const char *file_kind_name(enum file_kind kind) {
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
        if (RULES[i].kind == kind)
            return RULES[i].name;
    }
    return "a file";
}
