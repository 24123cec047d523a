#include "tests/unit/case_bench.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int case_bench_enter(void **state) {
    g_unsetenv("TT_METAL_HOME");
    *state = g_dir_make_tmp("cradle-case-XXXXXX", NULL);
    return *state && chdir(*state) == 0 && g_file_set_contents("k.cpp", "", 0, NULL) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED) {
    return remove(path);
}

int case_bench_leave(void **state) {
    g_autofree char *folder = *state;
    return chdir("/") == 0 ? nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
}

struct test_case *case_bench_try(const char *text, const cradle_options *options, GError **error) {
    g_autoptr(cradle_options) defaults = cradle_options_new();
    return case_parse("case.yaml", text, strlen(text), options ? options : defaults, error);
}

struct test_case *case_bench_read(const char *text) {
    GError *error = NULL;
    struct test_case *test_case = case_bench_try(text, NULL, &error);
    if (!test_case)
        fail_msg("%s\nwas refused: %s", text, error->message);
    return test_case;
}

void assert_refused(const char *text, unsigned line, const char *words) {
    GError *error = NULL;
    if (case_bench_try(text, NULL, &error))
        fail_msg("%.400s\nwas accepted", text);
    g_autofree char *place = g_strdup_printf("case.yaml:%u: ", line);
    if (line > 0 && !g_str_has_prefix(error->message, place))
        fail_msg("wanted line %u: %s", line, error->message);
    assert_user_error(error, words);
}

const struct kernel *kernel_of(const struct test_case *test_case, unsigned position) {
    const struct program *program = test_case->programs.items[0];
    assert_true(position < program->kernels.count);
    return program->kernels.items[position];
}

const struct cb *cb_of(const struct test_case *test_case, unsigned core, unsigned index) {
    return program_cb(test_case->programs.items[0], core, index);
}

void assert_same_words(struct word_list array, const uint32_t *words, size_t count) {
    assert_int_equal(array.count, count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(array.items[i], words[i]);
}
