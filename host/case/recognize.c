/*
 * A file is a case if it has a kernel's keys at any depth, or if as many keys at its top are a
 * case's as are not. Keys match in any capitals and with a few wrong letters.
 */
#include "host/case/recognize.h"

#include <stdio.h>
#include <string.h>

#include "host/base/text.h"
#include "host/case/sections.h"

/* A trace may be a hundred times as long. */
enum { SAMPLE_BYTES = 1 << 20 };

struct key_counts {
    unsigned kernel;
    unsigned distinctive, note, foreign; /* at the top */
    bool is_compile_report;
};

static bool resembles(const char *key, const char *const *known) {
    for (; *known; known++) {
        if (text_is_spelt_like(key, *known))
            return true;
    }
    return false;
}

static void count_key(const char *key, unsigned depth, enum item_type type, void *context) {
    struct key_counts *counts = context;
    /* A schema has these keys too, but with maps for their values. */
    counts->kernel += type != ITEM_MAP && resembles(key, NAMES("kernel_source", "core_ranges"));
    /* The top of that report is a case's: version, device and kernels. */
    counts->is_compile_report |= depth == 3 && strcmp(key, "outcome") == 0;
    if (depth > 1)
        return;
    /* Other programs' settings have `kernel: rbf` and the like. */
    if (g_strv_contains(CASE_DISTINCTIVE_KEYS, key) ||
        ((type == ITEM_LIST || type == ITEM_MAP) && resembles(key, CASE_DISTINCTIVE_KEYS)))
        counts->distinctive++;
    else if (resembles(key, CASE_NOTE_KEYS))
        counts->note++;
    else
        counts->foreign++;
}

enum case_likeness case_recognize(const char *path) {
    /* To open or read a pipe could take for ever. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return LIKENESS_OTHER;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return LIKENESS_UNKNOWN;
    g_autofree char *bytes = g_malloc(SAMPLE_BYTES);
    size_t size = fread(bytes, 1, SAMPLE_BYTES, file);
    fclose(file);

    struct key_counts counts = {0};
    bool well_formed = document_scan(bytes, size, count_key, &counts);
    if (counts.kernel > 0 || (counts.distinctive > 0 && counts.distinctive >= counts.foreign &&
                              !counts.is_compile_report))
        return LIKENESS_CASE;
    bool is_other = size == SAMPLE_BYTES ? counts.foreign > 0 || counts.is_compile_report
                                         : well_formed && counts.foreign + counts.note > 0;
    return is_other ? LIKENESS_OTHER : LIKENESS_UNKNOWN;
}
