#include "host/tools/doctor/doctor.h"

#include <errno.h>
#include <unistd.h>

#include "host/base/files.h"
#include "host/base/packages.h"
#include "host/base/supervisor.h"
#include "host/image/image.h"
#include "host/image/toolchain.h"
#include "host/launch/table.h"
#include "host/tools/debug/gdb_process.h"
#include "host/tools/doctor/trials.h"
#include "qemu/qemu.h"

/* The first with the Sstc timer, which preempts a kernel that polls. */
#define OLDEST_QEMU "7.2"
#define OLDEST_GDB "13"

enum { TIMEOUT_SECONDS = 30 };

struct doctor {
    doctor_result_handler *on_result;
    enum doctor_health worst;
};

static void add_result(struct doctor *doctor, enum doctor_health health, const char *subject,
                       const char *format, ...) G_GNUC_PRINTF(4, 5);
static void add_result(struct doctor *doctor, enum doctor_health health, const char *subject,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    doctor->worst = MAX(doctor->worst, health);
    doctor->on_result(health, subject, g_strchomp(detail));
}

/* The word that follows `marker` in what the program prints; NULL if it fails or prints none. */
static char *read_version(const char *const *argv, const char *marker) {
    struct tool_run run = {.command.argv = argv, .timeout_seconds = TIMEOUT_SECONDS};
    struct tool_result result;
    if (!tool_run(&run, &result, NULL))
        return NULL;
    g_autofree char *output = result.output;
    const char *found = result.outcome == TOOL_SUCCEEDED ? strstr(output, marker) : NULL;
    return found ? g_strndup(found + strlen(marker), strcspn(found + strlen(marker), " \n")) : NULL;
}

static void check_own_files(struct doctor *doctor) {
    static const char *const NEEDED[] = {
        FIRMWARE_FILE, SUPERVISOR_FILE, KERNEL_UNIT, "abi/port.h",     "linker/kernel.ld",
        GDB_SETUP,     EXAMPLE_CASE,    RACE_CASE,   QEMU_PLUGIN_FILE, COMPUTE_CASE,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(NEEDED); i++) {
        g_autofree char *path = path_in_share(NEEDED[i]);
        if (access(path, R_OK) != 0) {
            add_result(doctor, DOCTOR_FAILED, "own files",
                       "cannot read %s: build or install Cradle again, and keep bin/ beside share/",
                       path);
            return;
        }
    }
    g_autofree char *folder = path_in_share(NULL);
    add_result(doctor, DOCTOR_OK, "own files", "%s", folder);
}

static void check_cache(struct doctor *doctor, const struct cache *cache) {
    if (g_mkdir_with_parents(cache->folder, 0777) == 0 && access(cache->folder, W_OK | X_OK) == 0)
        add_result(doctor, DOCTOR_OK, "cache", "%s", cache->folder);
    else
        add_result(doctor, DOCTOR_WARNING, "cache",
                   "cannot write %s (%s), so every run compiles anew: set CRADLE_CACHE_DIR",
                   cache->folder, g_strerror(errno));
}

static void check_file_in(struct doctor *doctor, const char *subject, char **folders,
                          const char *file) {
    for (; *folders; folders++) {
        g_autofree char *path = g_canonicalize_filename(file, *folders);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_autofree char *folder = g_path_get_dirname(path);
            add_result(doctor, DOCTOR_OK, subject, "%s", folder);
            return;
        }
    }
    add_result(doctor, DOCTOR_WARNING, subject, "none of the compiler's folders holds %s", file);
}

static void check_toolchain(struct doctor *doctor, const char *cxx) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Cache) cache = cache_open(&error);
    if (!cache) {
        add_result(doctor, DOCTOR_FAILED, "cache", "%s", error->message);
        return;
    }
    check_cache(doctor, cache);
    g_autoptr(Toolchain) toolchain = toolchain_find(cache, cxx, &error);
    if (!toolchain) {
        add_result(doctor, DOCTOR_FAILED, "compiler", "%s", error->message);
        return;
    }
    add_result(doctor, DOCTOR_OK, "compiler", "%s %s", toolchain->cxx, toolchain->version);
    check_file_in(doctor, "C library", toolchain->library_folders, "libc.a");
    check_file_in(doctor, "C++ headers", toolchain->header_folders, "cstdint");
}

static void check_qemu(struct doctor *doctor) {
    g_autofree char *package = packages_for(QEMU_PROGRAM, 0);
    g_autofree char *path = g_find_program_in_path(QEMU_PROGRAM);
    g_autofree char *version =
        path ? read_version((const char *[]){path, "--version", NULL}, "version ") : NULL;
    if (!version)
        add_result(doctor, DOCTOR_FAILED, "QEMU",
                   "cannot %s " QEMU_PROGRAM ": install the package %s", path ? "run" : "find",
                   package);
    else if (strverscmp(version, OLDEST_QEMU) < 0)
        add_result(doctor, DOCTOR_FAILED, "QEMU",
                   "%s is version %s, and Cradle needs " OLDEST_QEMU ": upgrade the package %s",
                   path, version, package);
    else
        add_result(doctor, DOCTOR_OK, "QEMU", "%s %s", path, version);
}

static void check_gdb(struct doctor *doctor, const char *named) {
    static const char SCRIPT[] = "python gdb.execute('set architecture riscv:rv32'); "
                                 "print('version', gdb.VERSION)";
    g_autofree char *package = packages_for(GDB_PROGRAM, 0);
    g_autofree char *path = gdb_find(named, NULL);
    g_autofree char *version =
        path
            ? read_version((const char *[]){path, "-nx", "-batch", "-ex", SCRIPT, NULL}, "version ")
            : NULL;
    const char *fault = !path                                 ? "is not installed"
                        : !version                            ? "lacks Python or RISC-V"
                        : strverscmp(version, OLDEST_GDB) < 0 ? "is older than version " OLDEST_GDB
                                                              : NULL;
    if (fault)
        add_result(doctor, DOCTOR_WARNING, "gdb",
                   "%s %s, so 'cradle debug' will not work: install the package %s",
                   named ? named : GDB_PROGRAM, fault, package);
    else
        add_result(doctor, DOCTOR_OK, "gdb", "%s %s, with Python", path, version);
}

/* A trial can only repeat what has failed before it. */
static void add_trial(struct doctor *doctor, const cradle_options *options, const char *subject,
                      bool (*trial)(const cradle_options *, GError **), const char *success) {
    g_autoptr(GError) error = NULL;
    if (doctor->worst == DOCTOR_FAILED)
        return;
    if (trial(options, &error))
        add_result(doctor, DOCTOR_OK, subject, "%s", success);
    else
        add_result(doctor, DOCTOR_FAILED, subject, "%s", error->message);
}

enum doctor_health doctor_check(const cradle_options *options, const char *gdb,
                                doctor_result_handler *on_result) {
    struct doctor doctor = {on_result, DOCTOR_OK};
    check_own_files(&doctor);
    check_toolchain(&doctor, options->cxx);
    check_qemu(&doctor);
    check_gdb(&doctor, gdb);
    add_trial(&doctor, options, "test run", trial_run,
              "two kernels were built, and copied a tensor");
    add_trial(&doctor, options, "plugin", trial_plugin,
              "a planted race was found, and a profile counted right");
    add_trial(&doctor, options, "compute", trial_compute,
              "a compute kernel was built, and multiplied two tiles");
    return doctor.worst;
}
