/* Cases from text, in a scratch folder that holds a kernel k.cpp, for tests of host/case. */
#pragma once

#include "host/case/case.h"
#include "tests/unit/tensor_bench.h"

/* A kernel entry on one core, open for more keys. */
#define KERNEL "{kernel_source: k.cpp, config: reader, core_ranges: [[0, 0, 0, 0]]"

#define assert_words(array, ...)                                                                   \
    assert_same_words(array, (const uint32_t[]){__VA_ARGS__},                                      \
                      sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

/* A group's set-up and teardown. They enter and leave the folder. */
int case_bench_enter(void **state);
int case_bench_leave(void **state);

/* `options` may be NULL. The case is called case.yaml. */
struct test_case *case_bench_try(const char *text, const cradle_options *options, GError **error);
struct test_case *case_bench_read(const char *text);
void assert_refused(const char *text, unsigned line, const char *words);

/* Of the first program. */
const struct kernel *kernel_of(const struct test_case *test_case, unsigned position);
const struct cb *cb_of(const struct test_case *test_case, unsigned core, unsigned index);

void assert_same_words(struct word_list array, const uint32_t *words, size_t count);
