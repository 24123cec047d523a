/* Where a path leads, through links and through folders that are not yet made. */
#include <unistd.h>

#include "host/base/files.h"
#include "tests/unit/case_bench.h"

static int set_up(void **state) {
    return case_bench_enter(state) || g_mkdir_with_parents("a/b", 0777) || symlink("a/b", "deep") ||
           symlink("k.cpp", "alias") || symlink("loop", "loop") || link("k.cpp", "hard");
}

static void paths_resolve_as_they_will_once_made(void **state G_GNUC_UNUSED) {
    static const char *const vectors[][2] = {
        {"k.cpp", "k.cpp"},        {"./a//b/", "a/b"},          {"new/x", "new/x"},
        {"new/../x", "x"},         {"new/./er/../../x", "x"},   {"new/", "new"},
        {"alias", "k.cpp"},        {"deep/x", "a/b/x"},         {"deep/../x", "a/x"},
        {"new/../alias", "k.cpp"}, {"new/../deep/../x", "a/x"}, {"deep/new/../../x", "a/x"},
        {"loop/x", "loop/x"},      {"new/../deep//", "a/b"},
    };
    g_autofree char *here = realpath(".", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        g_autofree char *absolute = g_build_filename(here, vectors[i][0], NULL);
        g_autofree char *wanted = g_build_filename(here, vectors[i][1], NULL);
        g_autofree char *from_here = path_resolve(vectors[i][0]),
                        *from_root = path_resolve(absolute);
        assert_string_equal(from_here, wanted);
        assert_string_equal(from_root, wanted);
    }
}

static void every_name_of_a_file_is_that_file(void **state G_GNUC_UNUSED) {
    assert_true(file_is_same("k.cpp", "alias"));
    assert_true(file_is_same("k.cpp", "new/../hard"));
    assert_true(file_is_same("deep/absent", "new/../a/b/absent"));
    assert_false(file_is_same("k.cpp", "deep/../k.cpp"));
    assert_false(file_is_same("absent", "new/absent"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_resolve_as_they_will_once_made),
        cmocka_unit_test(every_name_of_a_file_is_that_file),
    };
    return cmocka_run_group_tests(tests, set_up, case_bench_leave);
}
