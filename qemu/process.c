/* Runs QEMU, and passes its events and the traffic of its gdb stub to the caller. */
#include "qemu/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20, CHUNK_BYTES = 1 << 16, POLLS_PER_SECOND = 10 };

static bool spawn(const struct qemu_job *job, int far_pipe, int far_socket,
                  struct qemu_process *process, GError **error) {
    /* A resident machine is sent its dump files. Until then, any file keeps the number free. */
    int dumps = job->machine.resident ? far_pipe : job->dump_file;
    /* In the order of their numbers in qemu.h. */
    const int files[] = {job->ram_file, far_pipe, dumps, far_socket};
    g_autoptr(GPtrArray) argv = qemu_command(&job->machine);
    const struct process_command command = {(const char *const *)argv->pdata, .files = files,
                                            .file_count = G_N_ELEMENTS(files) - (far_socket < 0)};
    g_autoptr(GError) cause = NULL;
    if (process_start(&process->child, &command, process->messages, &cause))
        return true;
    if (g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        return fail_broken(error, "%s is not installed; 'cradle doctor' says how to get it",
                           QEMU_PROGRAM);
    return fail_broken(error, "%s", cause->message);
}

static void close_if_open(int file) {
    if (file >= 0)
        close(file);
}

bool qemu_process_start(struct qemu_process *process, const struct qemu_job *job, GError **error) {
    int ends[2], sockets[2] = {-1, -1};
    *process = (struct qemu_process){.events = -1, .socket = -1};
    process->messages = memory_file_new(NULL, error);
    if (process->messages < 0 || !process_open_pipe(ends, error))
        return false;
    process->events = ends[0];
    fcntl(ends[0], F_SETPIPE_SZ, PIPE_BYTES); /* only for speed, so it may fail */
    bool needs_socket = job->machine.debugged || job->machine.resident;
    bool started = (!needs_socket || process_open_socket(SOCK_STREAM, sockets, error)) &&
                   spawn(job, ends[1], sockets[1], process, error);
    process->socket = sockets[0];
    close(ends[1]);
    close_if_open(sockets[1]);
    return started;
}

/* poll() looks in this order, so it misses no event that was sent before QEMU spoke or ended. */
enum { WATCH_SOCKET, WATCH_OTHER, WATCH_END, WATCH_EVENTS, WATCH_COUNT };

/* Fails if the job is cancelled, which no file shows, or if QEMU is silent for too long. */
static bool await(const struct qemu_job *job, const struct qemu_process *process,
                  struct pollfd watches[WATCH_COUNT], GError **error) {
    int other = job->debugger ? job->debugger->other_file(job->debugger->context) : -1;
    watches[WATCH_SOCKET] = (struct pollfd){.fd = process->socket, .events = POLLIN};
    watches[WATCH_OTHER] = (struct pollfd){.fd = other, .events = POLLIN};
    watches[WATCH_END] = (struct pollfd){.fd = process->child.ended, .events = POLLIN};
    watches[WATCH_EVENTS] = (struct pollfd){.fd = process->events, .events = POLLIN};
    for (unsigned polls = 0; !job->cancelled || !g_atomic_int_get(job->cancelled);) {
        int ready = poll(watches, WATCH_COUNT, 1000 / POLLS_PER_SECOND);
        if (ready > 0)
            return true;
        if (ready < 0 && errno != EINTR)
            return fail_errno(error, "cannot wait for QEMU");
        if (ready == 0 && ++polls == job->timeout_seconds * POLLS_PER_SECOND)
            return fail_broken(error, "QEMU gave no sign of life for %u seconds",
                               job->timeout_seconds);
    }
    return fail_broken(error, "the run was cancelled");
}

static bool send_dump_file(const struct qemu_process *process, const struct qemu_job *job) {
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof(int))];
    } control = {.bytes = {0}};
    control.header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&control.header), &job->dump_file, sizeof(int));
    const struct msghdr message = {.msg_iov = &(struct iovec){(char[]){0}, 1},
                                   .msg_iovlen = 1,
                                   .msg_control = &control,
                                   .msg_controllen = sizeof control};
    return TEMP_FAILURE_RETRY(sendmsg(process->socket, &message, MSG_NOSIGNAL)) == 1;
}

/* One that is dying may still have its socket open, so only its answer counts. */
enum resumption qemu_process_resume(struct qemu_process *process, const struct qemu_job *job,
                                    GError **error) {
    if (!process_is_ours(&process->child) || !send_dump_file(process, job))
        return RESUME_GONE;
    struct pollfd watches[WATCH_COUNT];
    if (await(job, process, watches, error))
        return recv(process->socket, &(char){0}, 1, MSG_DONTWAIT) == 1 ? RESUME_BEGUN : RESUME_GONE;
    process_end(&process->child);
    return RESUME_FAILED;
}

enum outcome { STILL_RUNNING, NOW_IDLE, EXITING, FAILED };

static enum outcome take_events(const struct qemu_job *job, struct qemu_process *process,
                                uint8_t *chunk, GError **error) {
    ssize_t size = TEMP_FAILURE_RETRY(read(process->events, chunk, CHUNK_BYTES));
    if (size == 0)
        return EXITING;
    bool taken = size > 0 ? job->take(job->context, chunk, (size_t)size, error)
                          : fail_errno(error, "cannot read from QEMU");
    return taken ? STILL_RUNNING : FAILED;
}

static enum outcome serve_once(const struct qemu_job *job, struct qemu_process *process,
                               uint8_t *chunk, GError **error) {
    const struct qemu_debugger *debugger = job->debugger;
    struct pollfd watches[WATCH_COUNT];
    if (!await(job, process, watches, error))
        return FAILED;
    if (watches[WATCH_EVENTS].revents)
        return take_events(job, process, chunk, error);
    if (watches[WATCH_END].revents)
        return EXITING; /* a fork of this process may hold the pipe open */
    if (!debugger)
        return TEMP_FAILURE_RETRY(read(process->socket, chunk, 1)) == 1 ? NOW_IDLE : EXITING;
    bool attended = debugger->attend(debugger->context, watches[WATCH_SOCKET].revents, error);
    return attended ? STILL_RUNNING : FAILED;
}

static bool await_exit(struct qemu_process *process, GError **error) {
    int status = process_wait(&process->child);
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0)
        return true;
    g_autoptr(GBytes) printed = memory_file_read(process->messages, NULL);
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
            "this QEMU cannot run Cradle's plugin: install one of version 7.2 to 11 that was built "
            "with --enable-plugins. It says:\n%s",
            text);
    return fail_broken(error, "QEMU failed with status %d%s%s", WEXITSTATUS(status), separator,
                       text);
}

bool qemu_process_serve(struct qemu_process *process, const struct qemu_job *job, GError **error) {
    g_autofree uint8_t *chunk = g_malloc(CHUNK_BYTES);
    if (job->debugger)
        job->debugger->start(job->debugger->context, process->socket);
    enum outcome outcome = STILL_RUNNING;
    while (outcome == STILL_RUNNING)
        outcome = serve_once(job, process, chunk, error);
    if (outcome == FAILED)
        process_end(&process->child);
    return outcome == EXITING ? await_exit(process, error) : outcome == NOW_IDLE;
}

void qemu_process_clear(struct qemu_process *process) {
    if (qemu_process_runs(process))
        process_end(&process->child);
    close_if_open(process->events);
    close_if_open(process->messages);
    close_if_open(process->socket);
}

bool qemu_run(const struct qemu_job *job, GError **error) {
    struct qemu_process process;
    bool done =
        qemu_process_start(&process, job, error) && qemu_process_serve(&process, job, error);
    qemu_process_clear(&process);
    return done;
}
