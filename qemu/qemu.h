/* All that knows how QEMU is started: its command line and its process. */
#pragma once

#include <stdint.h>

#include "host/base/error.h"

/* Where QEMU's process finds the files that it is given. */
#define QEMU_RAM_PATH "/dev/fd/3"
#define QEMU_EVENT_PATH "/dev/fd/4"
#define QEMU_DUMP_PATH "/dev/fd/5"
#define QEMU_STUB_FILE "6"

#define QEMU_PROGRAM "qemu-system-riscv32"
#define QEMU_PLUGIN_FILE "plugin.so" /* under share/cradle */
#define QEMU_RAM_BYTES (UINT64_C(2) << 30)

struct qemu_machine {
    unsigned harts;
    const char *ram_path;
    bool keep_ram;             /* whether the guest's stores reach that file */
    bool debugged;             /* it starts halted, and serves gdb's protocol on QEMU_STUB_FILE */
    bool has_plugin;           /* to log accesses, or for compute kernels */
    const char *counters_path; /* where qemu/plugin/ is to count instructions, or NULL */
};

/* Ended by NULL. */
GPtrArray *qemu_command(const struct qemu_machine *machine);

/* Text as the value of one of QEMU's options, in which a comma would start another. */
char *qemu_escape(const char *text);

/* Works beside the events, and only once all that were sent are taken. A failure ends QEMU. */
struct qemu_debugger {
    /* Is lent the near end of QEMU's gdb stub. */
    void (*start)(void *context, int stub_file);
    /* The one file that it waits for beside that, or -1. */
    int (*other_file)(void *context);
    bool (*attend)(void *context, bool from_stub, GError **error);
    void *context;
};

struct qemu_job {
    const char *const *command;
    int ram_file;
    int dump_file;
    unsigned timeout_seconds; /* for the next bytes of events; 0 for no limit */
    /* Takes the events as they come. If it fails, QEMU is ended. */
    bool (*take)(void *context, const uint8_t *bytes, size_t size, GError **error);
    void *context;
    const struct qemu_debugger *debugger; /* for a machine that is `debugged`, else NULL */
};

/* Runs QEMU to its end. It outlives neither the call nor this process. */
bool qemu_run(const struct qemu_job *job, GError **error);
