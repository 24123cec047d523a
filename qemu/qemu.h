/* All that knows how QEMU is started: its command line and its process. */
#pragma once

#include <stdint.h>

#include "host/base/error.h"
#include "qemu/plugin/resident.h"

/* Where QEMU's process finds the files that it is given. */
#define QEMU_RAM_PATH "/dev/fd/3"
#define QEMU_EVENT_PATH "/dev/fd/4"
#define QEMU_DUMP_PATH "/dev/fd/" G_STRINGIFY(QEMU_DUMP_FILE)
#define QEMU_STUB_FILE G_STRINGIFY(QEMU_SOCKET_FILE)

#define QEMU_PROGRAM "qemu-system-riscv32"
#define QEMU_PLUGIN_FILE "plugin.so" /* under share/cradle */

struct qemu_machine {
    unsigned harts;
    const char *ram_path;
    bool keep_ram;             /* whether the guest's stores reach that file */
    bool debugged;             /* it starts halted, and serves gdb's protocol on QEMU_STUB_FILE */
    bool resident;             /* it waits for each launch: qemu/plugin/resident.h */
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
    struct qemu_machine machine;
    int ram_file;
    int dump_file;
    unsigned timeout_seconds; /* for the next bytes of events; 0 for no limit */
    const int *cancelled;     /* atomic, or NULL; once it is set, the job fails */
    /* Takes the events as they come. If it fails, QEMU is ended. */
    bool (*take)(void *context, const uint8_t *bytes, size_t size, GError **error);
    void *context;
    const struct qemu_debugger *debugger; /* for a machine that is `debugged`, else NULL */
};

/* Runs QEMU to its end. It outlives neither the call nor this process. */
bool qemu_run(const struct qemu_job *job, GError **error);

/* The resident QEMUs of one file of RAM. None outlives the pool or this process. */
struct qemu_pool *qemu_pool_new(void);
void qemu_pool_free(struct qemu_pool *pool);

/* Ends them all. In a fork of the process that started them, it leaves them to that. */
void qemu_pool_empty(struct qemu_pool *pool);

/* Lets the QEMU for the job's machine and RAM start meanwhile. A failure shows in the run. */
void qemu_pool_prestart(struct qemu_pool *pool, const struct qemu_job *job);

/*
 * As qemu_run(), but on the pool's QEMU with that many harts, which is started if there is none.
 * The job may have no debugger and no counters. If it fails, that QEMU is ended.
 */
bool qemu_pool_run(struct qemu_pool *pool, const struct qemu_job *job, GError **error);
