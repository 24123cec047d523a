/* Any bytes give a case that keeps case.h's promises, or an error that blames the input. */
#include "host/case/case.h"
#include "tests/fuzz/fuzz.h"

static void check_buffer(const struct test_case *test_case, const struct cb *cb) {
    const struct board *board = test_case->chip.board;
    uint64_t end = (uint64_t)cb->address + cb->total_bytes + cb->guard_bytes;
    g_assert_true(cb->index < board->cb_count && cb->total_bytes % cb->page_bytes == 0);
    g_assert_true(cb->address >= board->l1_first_free);
    g_assert_true(end <=
                  (cb->tensor ? board->l1_bytes : allocator_l1_limit(&test_case->allocator)));
}

static void check_kernel(const struct kernel *kernel) {
    g_assert_true(kernel->runtime_args.count == kernel->cores.count);
    for (unsigned i = 0; i < kernel->cores.count; i++) {
        struct word_list own = kernel->runtime_args.items[i];
        g_assert_true(own.count + kernel->common_runtime_args.count <= MAX_RUNTIME_ARGS);
    }
}

static void check_case(const struct test_case *test_case) {
    for (unsigned p = 0; p < test_case->programs.count; p++) {
        const struct program *program = test_case->programs.items[p];
        for (unsigned i = 0; i < program->cbs.count; i++)
            check_buffer(test_case, program->cbs.items[i]);
        for (unsigned i = 0; i < program->kernels.count; i++)
            check_kernel(program->kernels.items[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_autoptr(cradle_options) options = cradle_options_new();
    g_ptr_array_add(options->kernel_paths, g_strdup("kernels/copy"));
    g_ptr_array_add(options->kernel_paths, g_strdup("tests/fuzz"));
    g_autoptr(GError) error = NULL;
    g_autoptr(TestCase) test_case =
        case_parse("kernels/cases/fuzz.yaml", (const char *)bytes, size, options, &error);
    if (test_case) {
        g_assert_no_error(error);
        check_case(test_case);
    } else {
        g_assert_error(error, CRADLE_ERROR, CRADLE_BAD_INPUT);
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
    }
    return 0;
}
