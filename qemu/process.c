/* Runs QEMU, and passes its events and the traffic of its gdb stub to the caller. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/base/process.h"
#include "qemu/qemu.h"

enum { PIPE_BYTES = 1 << 20, CHUNK_BYTES = 1 << 16 };

struct qemu_process {
    struct process child;
    int events;   /* the pipe's near end */
    int messages; /* a file that takes whatever QEMU prints */
    int stub[2];  /* the near and far ends of the gdb stub's socket, if there is a debugger */
};

static bool spawn(const struct qemu_job *job, int far_end, struct qemu_process *process,
                  GError **error) {
    /* In the order of their numbers in qemu.h. */
    const int files[] = {job->ram_file, far_end, job->dump_file, process->stub[1]};
    const struct process_command command = {job->command, .files = files,
                                            .file_count = G_N_ELEMENTS(files) - !job->debugger};
    g_autoptr(GError) cause = NULL;
    if (process_start(&process->child, &command, process->messages, &cause))
        return true;
    if (g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        return fail_broken(error, "%s is not installed; 'cradle doctor' says how to get it",
                           job->command[0]);
    return fail_broken(error, "%s", cause->message);
}

static bool open_stub(const struct qemu_job *job, struct qemu_process *process, GError **error) {
    return !job->debugger ||
           socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, process->stub) == 0 ||
           fail_errno(error, "cannot make a socket for QEMU");
}

static bool start(const struct qemu_job *job, struct qemu_process *process, GError **error) {
    int ends[2];
    process->messages = memory_file_new(NULL, error);
    if (process->messages < 0 || !process_open_pipe(ends, error))
        return false;
    process->events = ends[0];
    fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES); /* only for speed, so it may fail */
    bool started = open_stub(job, process, error) && spawn(job, ends[1], process, error);
    close(ends[1]);
    if (process->stub[1] >= 0)
        close(process->stub[1]);
    return started;
}

/* poll() looks in this order, so it misses no event that was sent before QEMU spoke or ended. */
enum { WATCH_STUB, WATCH_OTHER, WATCH_END, WATCH_EVENTS, WATCH_COUNT };

static int await(const struct qemu_job *job, const struct qemu_process *process,
                 struct pollfd watches[WATCH_COUNT]) {
    int other = job->debugger ? job->debugger->other_file(job->debugger->context) : -1;
    watches[WATCH_STUB] = (struct pollfd){.fd = process->stub[0], .events = POLLIN};
    watches[WATCH_OTHER] = (struct pollfd){.fd = other, .events = POLLIN};
    watches[WATCH_END] = (struct pollfd){.fd = process->child.ended, .events = POLLIN};
    watches[WATCH_EVENTS] = (struct pollfd){.fd = process->events, .events = POLLIN};
    return poll(watches, WATCH_COUNT, job->timeout_seconds ? (int)job->timeout_seconds * 1000 : -1);
}

static bool relay_events(const struct qemu_job *job, const struct qemu_process *process,
                         GError **error) {
    const struct qemu_debugger *debugger = job->debugger;
    g_autofree uint8_t *chunk = g_malloc(CHUNK_BYTES);
    if (debugger)
        debugger->start(debugger->context, process->stub[0]);
    for (;;) {
        struct pollfd watches[WATCH_COUNT];
        int ready = await(job, process, watches);
        if (ready == 0)
            return fail_broken(error, "QEMU gave no sign of life for %u seconds",
                               job->timeout_seconds);
        if (ready > 0 && watches[WATCH_END].revents && !watches[WATCH_EVENTS].revents)
            return true; /* a fork of this process may hold the pipe open */
        if (debugger && ready > 0 && !watches[WATCH_EVENTS].revents) {
            if (!debugger->attend(debugger->context, watches[WATCH_STUB].revents, error))
                return false;
            continue;
        }
        ssize_t size = ready > 0 ? read(process->events, chunk, CHUNK_BYTES) : -1;
        if (size == 0)
            return true;
        if (size < 0 && errno != EINTR)
            return fail_errno(error, "cannot read from QEMU");
        if (size > 0 && !job->take(job->context, chunk, (size_t)size, error))
            return false;
    }
}

static bool judge_exit(int status, int messages, GError **error) {
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0)
        return true;
    g_autoptr(GBytes) printed = memory_file_read(messages, NULL);
    gsize size = 0;
    const char *bytes = printed ? g_bytes_get_data(printed, &size) : NULL;
    g_autofree char *text = g_strstrip(g_utf8_make_valid(size ? bytes : "", (gssize)size));
    const char *separator = *text ? ":\n" : "";
    if (WIFSIGNALED(status))
        return fail_broken(error, "QEMU died (%s)%s%s", g_strsignal(WTERMSIG(status)), separator,
                           text);
    if (strstr(text, "plugin"))
        return fail_broken(
            error,
            "this QEMU cannot run Cradle's plugin, which the checks, profiles and "
            "compute kernels need: install one of version 7.2 to 11 that was built "
            "with --enable-plugins, or run data movement with --no-sanitize. It says:\n%s",
            text);
    return fail_broken(error, "QEMU failed with status %d%s%s", WEXITSTATUS(status), separator,
                       text);
}

static bool await_exit(const struct qemu_job *job, struct qemu_process *process, GError **error) {
    if (relay_events(job, process, error))
        return judge_exit(process_wait(&process->child), process->messages, error);
    process_stop(&process->child);
    process_wait(&process->child);
    return false;
}

bool qemu_run(const struct qemu_job *job, GError **error) {
    struct qemu_process process = {.events = -1, .messages = -1, .stub = {-1, -1}};
    bool done = start(job, &process, error) && await_exit(job, &process, error);
    if (process.events >= 0)
        close(process.events);
    if (process.messages >= 0)
        close(process.messages);
    if (process.stub[0] >= 0)
        close(process.stub[0]);
    return done;
}
