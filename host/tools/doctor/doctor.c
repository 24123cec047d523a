#include "host/tools/doctor/doctor.h"

#include <errno.h>
#include <unistd.h>

#include "host/base/files.h"
#include "host/base/packages.h"
#include "host/base/supervisor.h"
#include "host/image/image.h"
#include "host/image/toolchain.h"
#include "host/launch/table.h"
#include "host/report/report.h"
#include "host/tools/debug/gdb_process.h"
#include "qemu/qemu.h"

#define EXAMPLE_CASE "example/copy.yaml"

/* The first with the Sstc timer, which preempts a kernel that polls. */
#define OLDEST_QEMU "7.2"
#define OLDEST_GDB "13"

enum { TIMEOUT_SECONDS = 30 };

struct visit {
    symptom_handler *tell;
    enum health worst;
};

static void note(struct visit *visit, enum health health, const char *subject, const char *format,
                 ...) G_GNUC_PRINTF(4, 5);
static void note(struct visit *visit, enum health health, const char *subject, const char *format,
                 ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    visit->worst = MAX(visit->worst, health);
    visit->tell(health, subject, g_strchomp(detail));
}

/* The word that follows `marker` in what the program prints; NULL if it fails or prints none. */
static char *ask(const char *const *argv, const char *marker) {
    struct tool_run run = {.command.argv = argv, .timeout_seconds = TIMEOUT_SECONDS};
    struct tool_result result;
    if (!tool_run(&run, &result, NULL))
        return NULL;
    g_autofree char *output = result.output;
    const char *found = result.outcome == TOOL_SUCCEEDED ? strstr(output, marker) : NULL;
    return found ? g_strndup(found + strlen(marker), strcspn(found + strlen(marker), " \n")) : NULL;
}

static void examine_own_files(struct visit *visit) {
    static const char *const NEEDED[] = {
        FIRMWARE_FILE,      SUPERVISOR_FILE, KERNEL_UNIT,  "abi/port.h",
        "linker/kernel.ld", GDB_SETUP,       EXAMPLE_CASE,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(NEEDED); i++) {
        g_autofree char *path = share_path(NEEDED[i]);
        if (access(path, R_OK) != 0) {
            note(visit, HEALTH_BROKEN, "own files",
                 "cannot read %s: build or install Cradle again, and keep bin/ beside share/",
                 path);
            return;
        }
    }
    g_autofree char *folder = share_path(NULL);
    note(visit, HEALTH_FINE, "own files", "%s", folder);
}

static void examine_cache(struct visit *visit, const struct cache *cache) {
    if (g_mkdir_with_parents(cache->folder, 0777) == 0 && access(cache->folder, W_OK | X_OK) == 0)
        note(visit, HEALTH_FINE, "cache", "%s", cache->folder);
    else
        note(visit, HEALTH_WARNING, "cache",
             "cannot write %s (%s), so every run compiles anew: set CRADLE_CACHE_DIR",
             cache->folder, g_strerror(errno));
}

static void note_holder(struct visit *visit, const char *subject, char **folders,
                        const char *file) {
    for (; *folders; folders++) {
        g_autofree char *path = g_canonicalize_filename(file, *folders);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_autofree char *folder = g_path_get_dirname(path);
            note(visit, HEALTH_FINE, subject, "%s", folder);
            return;
        }
    }
    note(visit, HEALTH_WARNING, subject, "none of the compiler's folders holds %s", file);
}

static void examine_toolchain(struct visit *visit, const char *cxx) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Cache) cache = cache_open(&error);
    if (!cache) {
        note(visit, HEALTH_BROKEN, "cache", "%s", error->message);
        return;
    }
    examine_cache(visit, cache);
    g_autoptr(Toolchain) toolchain = toolchain_find(cache, cxx, &error);
    if (!toolchain) {
        note(visit, HEALTH_BROKEN, "compiler", "%s", error->message);
        return;
    }
    note(visit, HEALTH_FINE, "compiler", "%s %s", toolchain->cxx, toolchain->version);
    note_holder(visit, "C library", toolchain->library_folders, "libc.a");
    note_holder(visit, "C++ headers", toolchain->header_folders, "cstdint");
}

static void examine_qemu(struct visit *visit) {
    g_autofree char *package = packages_for(QEMU_PROGRAM, 0);
    g_autofree char *path = g_find_program_in_path(QEMU_PROGRAM);
    g_autofree char *version =
        path ? ask((const char *[]){path, "--version", NULL}, "version ") : NULL;
    if (!version)
        note(visit, HEALTH_BROKEN, "QEMU", "cannot %s " QEMU_PROGRAM ": install the package %s",
             path ? "run" : "find", package);
    else if (strverscmp(version, OLDEST_QEMU) < 0)
        note(visit, HEALTH_BROKEN, "QEMU",
             "%s is version %s, and Cradle needs " OLDEST_QEMU ": upgrade the package %s", path,
             version, package);
    else
        note(visit, HEALTH_FINE, "QEMU", "%s %s", path, version);
}

static void examine_gdb(struct visit *visit, const char *named) {
    static const char TRIAL[] = "python gdb.execute('set architecture riscv:rv32'); "
                                "print('version', gdb.VERSION)";
    g_autofree char *package = packages_for(GDB_PROGRAM, 0);
    g_autofree char *path = gdb_find(named, NULL);
    g_autofree char *version =
        path ? ask((const char *[]){path, "-nx", "-batch", "-ex", TRIAL, NULL}, "version ") : NULL;
    const char *fault = !path                                 ? "is not installed"
                        : !version                            ? "lacks Python or RISC-V"
                        : strverscmp(version, OLDEST_GDB) < 0 ? "is older than version " OLDEST_GDB
                                                              : NULL;
    if (fault)
        note(visit, HEALTH_WARNING, "gdb",
             "%s %s, so 'cradle debug' will not work: install the package %s",
             named ? named : GDB_PROGRAM, fault, package);
    else
        note(visit, HEALTH_FINE, "gdb", "%s %s, with Python", path, version);
}

static void try_example(struct visit *visit, const cradle_options *options) {
    g_autofree char *path = share_path(EXAMPLE_CASE);
    g_autoptr(cradle_report) report = cradle_run(path, options);
    g_autofree char *text = cradle_report_text(report, false);
    if (cradle_report_status(report) == CRADLE_PASS)
        note(visit, HEALTH_FINE, "trial run", "two kernels were built, and copied a tensor");
    else
        note(visit, HEALTH_BROKEN, "trial run", "%s", text);
}

enum health doctor_examine(const cradle_options *options, const char *gdb, symptom_handler *tell) {
    struct visit visit = {tell, HEALTH_FINE};
    examine_own_files(&visit);
    examine_toolchain(&visit, options->cxx);
    examine_qemu(&visit);
    examine_gdb(&visit, gdb);
    if (visit.worst != HEALTH_BROKEN)
        try_example(&visit, options);
    return visit.worst;
}
