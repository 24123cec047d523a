/* One QEMU process. Only the files of this folder may include this. */
#pragma once

#include "host/base/process.h"
#include "qemu/qemu.h"

struct qemu_process {
    struct process child;
    int events;   /* the pipe's near end */
    int messages; /* a file that takes whatever QEMU prints */
    int socket;   /* to the gdb stub, or to the plugin of a resident machine; or -1 */
};

/* Unless it is resident, it begins the job. Even on failure, the process is to be cleared. */
bool qemu_process_start(struct qemu_process *process, const struct qemu_job *job, GError **error);

enum resumption {
    RESUME_BEGUN,
    RESUME_GONE,   /* it has died meanwhile, which is no error yet */
    RESUME_FAILED, /* it stayed silent, or the job was cancelled; so it has been ended */
};

/* Begins a job on a resident machine. */
enum resumption qemu_process_resume(struct qemu_process *process, const struct qemu_job *job,
                                    GError **error);

/* Serves the job until it is over. Only a resident machine may still run then. */
bool qemu_process_serve(struct qemu_process *process, const struct qemu_job *job, GError **error);

static inline bool qemu_process_runs(const struct qemu_process *process) {
    return process->child.supervisor != 0;
}

/* Ends it, if it runs. A fork of the process that started it only lets go of it. */
void qemu_process_clear(struct qemu_process *process);
