/*
 * Keeps a command's outputs from replacing its inputs, each other, or a file that is plainly a
 * case, a source or data. Files are compared by identity, so links count.
 *
 * Inputs become known in steps, as cases are read and kernels built. A command checks its outputs
 * after each step, and always before it writes. Every `path` may be NULL, for a flag not given.
 */
#pragma once

#include "host/case/case.h"
#include "host/case/file_kind.h"

struct guard *guard_new(void);
void guard_free(struct guard *guard);

typedef struct guard Guard;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guard, guard_free)

void guard_add_input(struct guard *guard, const char *path);
void guard_add_inputs(struct guard *guard, const GPtrArray *paths);

/* The case's own file, its kernels and its tensors' files. */
void guard_add_case(struct guard *guard, const struct test_case *test_case);

/* `kind` is what the output will be, and so what it may replace. */
bool guard_check_file(struct guard *guard, const char *flag, const char *path, enum file_kind kind,
                      GError **error);
bool guard_check_folder(const char *flag, const char *path, GError **error);

/* --json, --trace, --html, --emit's folder, and each file under --out. `test_case` may be NULL. */
bool guard_check_run(struct guard *guard, const struct test_case *test_case,
                     const cradle_options *options, GError **error);

/* Checks, and then writes. */
bool guard_write_report(struct guard *guard, const char *flag, const char *path, const char *text,
                        GError **error);

/*
 * Puts `text` in place of an earlier report, and leaves any other file alone. A command does this
 * first, so that no old verdict stands if it is killed.
 */
void guard_expire_report(const char *path, const char *text);

/* What that text says. */
GError *guard_unfinished_error(void);
