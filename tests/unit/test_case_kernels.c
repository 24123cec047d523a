/* Kernels: their cores, arguments, sources and macros. */
#include <string.h>

#include "tests/unit/case_bench.h"

#define TENSORS                                                                                    \
    "tensors:\n"                                                                                   \
    "  t: {dtype: uint8, shape: [5, 100]}\n"                                                       \
    "  s: {dtype: bfloat16, shape: [64, 64], layout: tile, memory: l1,\n"                          \
    "      shard: {strategy: width, shape: [64, 32], core_ranges: [[0, 0, 1, 0]]}}\n"

static struct word_list args_on(const struct test_case *test_case, unsigned x, unsigned y) {
    const struct kernel *kernel = kernel_of(test_case, 0);
    int position = core_list_find(&kernel->cores, y * test_case->chip.width + x);
    assert_true(position >= 0);
    return kernel->runtime_args.items[position];
}

static void each_form_gives_its_words(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(
        TENSORS
        "constants: {A: 3, B: A * 2}\n"
        "kernels: [" KERNEL ",\n"
        "  compile_time_args: [-1, '0x10', 2.0, 1e3, true, B, {accessor: t}, {accessor: null}],\n"
        "  named_compile_time_args: [[rows, {num_pages: t}]],\n"
        "  common_runtime_args: [{address: t}, {address: t, offset: -4}, {page_size: t},\n"
        "    {aligned_page_size: t}, {noc_x: [7, 0]}, {noc_y: [0, 3]}, {float: 0.5},\n"
        "    {bfloat16: [1, -2]}, {bfloat16: 1}, {repeat: 2, of: [k, {noc_x: [6 + k, 0]}]}],\n"
        "  runtime_args: []}]");
    const struct kernel *kernel = kernel_of(test_case, 0);
    assert_words(kernel->compile_time_args, 0xFFFFFFFF, 16, 2, 1000, 1, 6, 2, 128, 0, 0);
    assert_words(kernel->common_runtime_args, 64, 60, 100, 128, 10, 5, 0x3F000000, 0xC0003F80,
                 0x3F803F80, 0, 7, 1, 10);
    const struct named_arg *named = kernel->named_compile_time_args.items;
    assert_string_equal(named->name, "rows");
    assert_int_equal(named->value, 5);
    assert_int_equal(args_on(test_case, 0, 0).count, 0);
}

static void runtime_fields_go_where_named_or_else_last(void **state G_GNUC_UNUSED) {
#define SHAPES "{accessor: s, runtime: [tensor_shape, shard_shape]}"
    g_autoptr(TestCase) named =
        case_bench_read(TENSORS "kernels: [" KERNEL ", compile_time_args: [" SHAPES
                                "], common_runtime_args: [" SHAPES ", 9]}]");
    assert_words(kernel_of(named, 0)->compile_time_args, 1 | 16 | 32, 2048, 2, 2, 0x02020102);
    assert_words(kernel_of(named, 0)->common_runtime_args, 2, 2, 2, 1, 9);
    g_autoptr(TestCase) unnamed =
        case_bench_read(TENSORS "kernels: [" KERNEL ", compile_time_args: [" SHAPES
                                "], common_runtime_args: [9]}]");
    assert_words(kernel_of(unnamed, 0)->common_runtime_args, 9, 2, 2, 2, 1);
}

static void cores_are_counted_range_by_range(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(
        "kernels: [{kernel_source: k.cpp, config: reader, core_ranges: [[4, 4], [0, 0, 1, 1]],\n"
        "  runtime_args: [x, y, i, n, {split_start: 7, times: 3, offset: 100}, {split_count: 7}]}]");
    assert_words(args_on(test_case, 4, 4), 4, 4, 0, 5, 100, 2);
    assert_words(args_on(test_case, 1, 0), 1, 0, 2, 5, 112, 1);
}

static void forms_for_coordinates_banks_and_ends(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(
        "kernels: [{kernel_source: k.cpp, config: reader, core_ranges: [0, 0, 2, 0],\n"
        "  runtime_args: [{noc_xy: [x + 6, 1]}, {l1_bank: [x, y]}, {split_end: 7, times: 2}]}]");
    assert_words(args_on(test_case, 0, 0), 7, 3, 81, 6);
    assert_words(args_on(test_case, 2, 0), 11, 3, 38, 14);
}

static void the_dram_alignment_follows_the_board(void **state G_GNUC_UNUSED) {
#define ALIGNED                                                                                    \
    "constants: {ROW: 'round_up(20, dram_alignment)'}\nkernels: [" KERNEL                          \
    ", compile_time_args: [ROW]}]"
    g_autoptr(TestCase) blackhole = case_bench_read(ALIGNED);
    g_autoptr(TestCase) wormhole = case_bench_read("device: n150\n" ALIGNED);
    assert_words(kernel_of(blackhole, 0)->compile_time_args, 64);
    assert_words(kernel_of(wormhole, 0)->compile_time_args, 32);
}

static void the_grid_has_names_unless_the_case_has_its_own(void **state G_GNUC_UNUSED) {
#define SIZED(constants)                                                                           \
    "constants: {" constants "CORES: grid_width * 100}\nkernels: [" KERNEL                         \
    ", compile_time_args: [CORES, grid_height]}]"
    g_autoptr(TestCase) board = case_bench_read("device: n150\n" SIZED(""));
    g_autoptr(TestCase) given = case_bench_read("grid: [13, 9]\n" SIZED(""));
    g_autoptr(TestCase) own = case_bench_read(
        "grid: [grid_width, grid_height]\n" SIZED("grid_width: 5, grid_height: 4, "));
    assert_words(kernel_of(board, 0)->compile_time_args, 800, 8);
    assert_words(kernel_of(given, 0)->compile_time_args, 1300, 9);
    assert_words(kernel_of(own, 0)->compile_time_args, 500, 4);
}

static void a_later_entry_wins_before_anything_is_worked_out(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(
        "kernels: [{kernel_source: k.cpp, config: reader, core_ranges: [0, 0, 2, 1], runtime_args: [\n"
        "  {core_ranges: all, order: col_major, args: [i, n, 60 / i]},\n"
        "  {core_ranges: [], args: [1]}, {core: [0, 0], args: [77]}]}]");
    assert_words(args_on(test_case, 0, 0), 77);
    assert_words(args_on(test_case, 0, 1), 1, 6, 60);
    assert_words(args_on(test_case, 2, 0), 4, 6, 15);
}

static void configs_choose_risc_and_noc(void **state G_GNUC_UNUSED) {
    g_autoptr(TestCase) test_case = case_bench_read(
        "anchors: [&k {kernel_source: k.cpp, core_ranges: [0, 0]}]\n"
        "kernels: [{<<: *k, config: READER}, {<<: *k, config: writer}, {<<: *k, config: stand-in},\n"
        "  {<<: *k, core_ranges: [1, 0], config: {processor: ncrisc, noc_mode: dynamic}},\n"
        "  {<<: *k, core_ranges: [1, 0], config: {processor: ttnn.DataMovementProcessor.RISCV_0,\n"
        "     noc: NOC::NOC_1, noc_mode: DM_DYNAMIC_NOC}}]");
    static const unsigned wanted[][3] = {
        {RISC_NCRISC, 0, false}, {RISC_BRISC, 1, false}, {RISC_STAND_IN, 0, false},
        {RISC_NCRISC, 1, true},  {RISC_BRISC, 1, true},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(wanted); i++) {
        assert_int_equal(kernel_of(test_case, i)->risc, wanted[i][0]);
        assert_int_equal(kernel_of(test_case, i)->noc, wanted[i][1]);
        assert_int_equal(kernel_of(test_case, i)->dynamic_noc, wanted[i][2]);
    }
}

static void assert_joined(const GPtrArray *words, const char *wanted) {
    g_autoptr(GString) joined = g_string_new(NULL);
    for (unsigned i = 0; i < words->len; i++)
        g_string_append_printf(joined, "%s;", (const char *)words->pdata[i]);
    assert_string_equal(joined->str, wanted);
}

static void options_override_the_case(void **state G_GNUC_UNUSED) {
    const char *text = "device: p100\ninclude_paths: [mine]\nkernels: [" KERNEL
                       ", defines: {A: 1, AB: 010, C: , D: '', 'F(x)': x + 1}}]";
    g_autoptr(cradle_options) options = cradle_options_new();
    assert_null(cradle_options_set(options, "define", "A=x=2"));
    assert_null(cradle_options_set(options, "define", "E"));
    assert_null(cradle_options_set(options, "include", "theirs"));
    assert_null(cradle_options_set(options, "device", "N150"));
    g_autoptr(TestCase) test_case = case_bench_try(text, options, NULL);
    assert_joined(kernel_of(test_case, 0)->defines, "AB=010;C=1;D=;F(x)=x + 1;A=x=2;E=1;");
    assert_joined(kernel_of(test_case, 0)->include_paths, "theirs;mine;");
    assert_int_equal(test_case->chip.core_count, 64);

    GError *error = NULL;
    assert_null(cradle_options_set(options, "define", "G=1\n#error"));
    assert_null(case_bench_try(text, options, &error));
    assert_user_error(error, "-D G: a macro's value cannot hold a line break");
}

static void sources_are_searched_in_order(void **state G_GNUC_UNUSED) {
    static const char *const places[] = {"home/q.cpp", "cases/q.cpp", "cases/own/q.cpp",
                                         "flag/q.cpp"};
    const char *text = "kernel_paths: own\n"
                       "kernels: [{kernel_source: q.cpp, config: reader, core_ranges: all}]";
    g_autoptr(cradle_options) options = cradle_options_new();
    assert_null(cradle_options_set(options, "kernel-path", "flag"));
    g_setenv("TT_METAL_HOME", "home", TRUE);
    GError *error = NULL;
    assert_null(case_parse("cases/c.yaml", text, strlen(text), options, &error));
    assert_user_error(g_steal_pointer(&error), "--kernel-path: 'flag' is not a folder");
    assert_int_equal(g_mkdir_with_parents("flag", 0777), 0);
    assert_null(case_parse("cases/c.yaml", text, strlen(text), options, &error));
    assert_user_error(error, "looked for flag/q.cpp, cases/own/q.cpp, cases/q.cpp, home/q.cpp");
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *folder = g_path_get_dirname(places[i]);
        assert_int_equal(g_mkdir_with_parents(folder, 0777), 0);
        assert_true(g_file_set_contents(places[i], "", 0, NULL));
        g_autoptr(TestCase) test_case =
            case_parse("cases/c.yaml", text, strlen(text), options, NULL);
        assert_string_equal(kernel_of(test_case, 0)->path, places[i]);
    }
    g_unsetenv("TT_METAL_HOME");
}

static void bad_keys_of_a_kernel_are_refused(void **state G_GNUC_UNUSED) {
    static const char *const vectors[][2] = {
        {"compile_args: []", "did you mean 'compile_time_args'"},
        {"compile_time_args: 3", "expected a list"},
        {"compile_time_args: [[1]]", "expected a single value"},
        {"compile_time_args: [null]", "found nothing"},
        {"compile_time_args: [0x100000000]", "outside the range"},
        {"compile_time_args: [-2147483649]", "outside the range"},
        {"compile_time_args: [0.5]", "whole number"},
        {"compile_time_args: [1,024]", "leading zero"},
        {"compile_time_args: [{split_count: 4}]", "belongs in runtime_args"},
        {"compile_time_args: [{adress: t}]", "did you mean 'address'"},
        {"compile_time_args: [{address: tt}]", "unknown tensor 'tt'"},
        {"compile_time_args: [{address: t, offset: -65}]", "32 bits"},
        {"compile_time_args: [{address: t, float: 1}]", "unknown key 'float'"},
        {"compile_time_args: [{float: 1,5}]", "comma"},
        {"compile_time_args: [{float: 1/2}]", "round down"},
        {"compile_time_args: [{float: 1e39}]", "too large"},
        {"compile_time_args: [{bfloat16: [1, 3.4e38]}]", "too large"},
        {"compile_time_args: [{noc_x: [11, 0]}]", "outside the 11x10 grid"},
        {"compile_time_args: [{accessor: s, runtime: [rank]}]", "run-time rank"},
        {"compile_time_args: [{repeat: 2, of: [{repeat: 2, of: [k]}]}]", "cannot hold another"},
        {"compile_time_args: [{repeat: 4096, of: [1, 2]}]", "4096 words"},
        {"named_compile_time_args: {a: {accessor: t}}", "one word"},
        {"named_compile_time_args: {'a\"': 1}", "cannot name an argument"},
        {"named_compile_time_args: [[a, 1], [a, 2]]", "repeated name"},
        {"runtime_args: [1 / x]", "on core (0,0): division by zero"},
        {"runtime_args: [{core: [1, 0], args: []}]", "does not run on core (1,0)"},
        {"runtime_args: [{core: [0, 0], core_ranges: all, args: []}]", "cannot go together"},
        {"runtime_args: [{args: [oops]}, {args: [1]}]", "unknown name 'oops'"},
        {"runtime_args: [{core: [0, 0]}]", "'args' is missing"},
        {"runtime_args: [{repeat: 4096, of: [k]}], common_runtime_args: [1]", "limit is 4096"},
        {"defines: {1A: 1}", "macro's name"},
        {"defines: {'A B': 1}", "macro's name"},
        {"defines: {A: \"1\\n2\"}", "line break"},
        {"defines: {A: '1 \\ '}", "backslash"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        g_autofree char *text =
            g_strdup_printf(TENSORS "kernels: [" KERNEL ", %s}]", vectors[i][0]);
        assert_refused(text, 5, vectors[i][1]);
    }
    case_free(case_bench_read("kernels: [" KERNEL ", runtime_args: [{repeat: 4096, of: [k]}]}]"));
}

static void bad_neighbours_and_cores_are_refused(void **state G_GNUC_UNUSED) {
    static const char *const vectors[][3] = {
        {"reader", "all", "only one kernel"},
        {"{processor: brisc, noc: 0}", "all", "share a NOC only"},
        {"{processor: brisc, noc: 1, noc_mode: dynamic}", "all", "same noc_mode"},
        {"{processor: brisc, noc: 2}", "all", "2 is outside the range 0 to 1"},
        {"{compute: {math_fidelity: HiFi5}}", "all", "unknown math_fidelity"},
        {"{math_fidelity: LoFi}", "all", "noc_mode, compute"},
        {"writer", "[]", "empty"},
        {"writer", "every", "expected 'all'"},
        {"writer", "[[0, 0, 1]]", "a range is"},
        {"writer", "[[2, 0, 1, 0]]", "past its end"},
        {"writer", "[[0, 0, 0, 10]]", "outside the 11x10 grid"},
        {"writer", "[[0, 0, 1, 1], [1, 1, 2, 2]]", "overlap at (1,1)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(vectors); i++) {
        g_autofree char *text = g_strdup_printf(
            "kernels:\n- " KERNEL "}\n- {kernel_source: k.cpp, config: %s, core_ranges: %s}",
            vectors[i][0], vectors[i][1]);
        assert_refused(text, 3, vectors[i][2]);
    }
    case_free(case_bench_read(
        "kernels: [{kernel_source: k.cpp, config: {compute: }, core_ranges: all}]"));
}

static void a_small_file_cannot_ask_for_endless_work(void **state G_GNUC_UNUSED) {
    g_autofree char *blanks = g_strnfill(16000, ' ');
    g_autofree char *text =
        g_strdup_printf("kernels: [{kernel_source: k.cpp, config: reader, core_ranges: all,"
                        " runtime_args: [{repeat: 300, of: ['%s1']}]}]",
                        blanks);
    assert_refused(text, 1, "steps");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_gives_its_words),
        cmocka_unit_test(runtime_fields_go_where_named_or_else_last),
        cmocka_unit_test(cores_are_counted_range_by_range),
        cmocka_unit_test(forms_for_coordinates_banks_and_ends),
        cmocka_unit_test(the_dram_alignment_follows_the_board),
        cmocka_unit_test(the_grid_has_names_unless_the_case_has_its_own),
        cmocka_unit_test(a_later_entry_wins_before_anything_is_worked_out),
        cmocka_unit_test(configs_choose_risc_and_noc),
        cmocka_unit_test(options_override_the_case),
        cmocka_unit_test(sources_are_searched_in_order),
        cmocka_unit_test(bad_keys_of_a_kernel_are_refused),
        cmocka_unit_test(bad_neighbours_and_cores_are_refused),
        cmocka_unit_test(a_small_file_cannot_ask_for_endless_work),
    };
    return cmocka_run_group_tests(tests, case_bench_enter, case_bench_leave);
}
