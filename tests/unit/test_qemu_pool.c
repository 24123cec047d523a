/* The pool, with a script in QEMU's place that never answers. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "host/base/process.h"
#include "qemu/qemu.h"

/* Its RAM gets a byte for each start. */
static const char SILENT_QEMU[] = "#!/bin/sh\necho >&3\nexec /bin/sleep 100\n";

static void a_silent_qemu_is_waited_for_once(void **state) {
    (void)state;
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *program = g_build_filename(folder, QEMU_PROGRAM, NULL);
    assert_true(g_file_set_contents_full(program, SILENT_QEMU, -1, 0, 0700, NULL));
    g_setenv("PATH", folder, true);

    const int file = memory_file_new(NULL, NULL);
    const struct qemu_job job = {.machine = {.harts = 2, .ram_path = QEMU_RAM_PATH},
                                 .ram_file = file,
                                 .dump_file = file,
                                 .timeout_seconds = 1};
    struct qemu_pool *pool = qemu_pool_new();
    g_autoptr(GError) error = NULL;
    qemu_pool_prestart(pool, &job);
    assert_false(qemu_pool_run(pool, &job, &error));
    assert_non_null(strstr(error->message, "no sign of life"));
    assert_in_range(lseek(file, 0, SEEK_END), 0, 1);

    qemu_pool_free(pool);
    close(file);
    g_remove(program);
    g_remove(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_silent_qemu_is_waited_for_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
