#include "host/base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/base/numbers.h"

#define LONGEST_OUTPUT (256 * KIB)

/*
 * Leads the tool's process group, and kills all of it once the lifeline closes. A parent-death
 * signal would not do: it reaches a compiler's driver, but not the passes that the driver starts.
 */
struct warden {
    pid_t pid;
    int lifeline;
};

static _Noreturn void keep_watch(int lifeline) {
    char byte;
    if (setpgid(0, 0) == 0 && dup2(lifeline, STDIN_FILENO) == STDIN_FILENO) {
        closefrom(STDIN_FILENO + 1);
        while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR) {
        }
        kill(0, SIGKILL);
    }
    _exit(1);
}

static bool warden_start(struct warden *warden, GError **error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno(error, "cannot make a pipe");
    *warden = (struct warden){.pid = fork(), .lifeline = ends[1]};
    if (warden->pid == 0)
        keep_watch(ends[0]);
    bool started = warden->pid > 0 || fail_errno(error, "cannot start a process");
    close(ends[0]);
    if (started)
        setpgid(warden->pid, warden->pid); /* in case the tool gets there before the warden */
    else
        close(ends[1]);
    return started;
}

/* If the status is lost, as it is where SIGCHLD is ignored, it does not read as success. */
int reap(pid_t pid) {
    int status = SIGKILL;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

static void warden_stop(const struct warden *warden) {
    kill(-warden->pid, SIGKILL);
    close(warden->lifeline);
    reap(warden->pid);
}

static void join_group(void *warden) {
    setpgid(0, ((const struct warden *)warden)->pid);
}

static bool spawn(const struct tool_run *run, struct warden *warden, int output, GPid *pid,
                  GError **error) {
    g_autofree int *targets = g_new(int, run->file_count);
    for (size_t i = 0; i < run->file_count; i++)
        targets[i] = FIRST_TOOL_FILE + (int)i;
    GSpawnFlags flags =
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH | G_SPAWN_STDIN_FROM_DEV_NULL;
    return g_spawn_async_with_pipes_and_fds(NULL, run->argv, run->environment, flags, join_group,
                                            warden, -1, output, output, run->files, targets,
                                            run->file_count, pid, NULL, NULL, NULL, error);
}

/* Returns whether the stream ended in time. */
static bool gather(int stream, const struct tool_run *run, GString *text) {
    int64_t deadline = g_get_monotonic_time() + run->patience_seconds * G_TIME_SPAN_SECOND;
    while (g_get_monotonic_time() < deadline) {
        if (poll(&(struct pollfd){.fd = stream, .events = POLLIN}, 1, 1000) <= 0)
            continue;
        char chunk[4096];
        ssize_t size = read(stream, chunk, sizeof chunk);
        if (size == 0)
            return true;
        if (size > 0 && (run->whole_output || text->len < LONGEST_OUTPUT))
            g_string_append_len(text, chunk, size);
    }
    return false;
}

static struct tool_result await(GPid pid, int stream, const struct tool_run *run) {
    g_autoptr(GString) text = g_string_new("");
    bool ended = gather(stream, run, text);
    if (!ended)
        kill(pid, SIGKILL);
    int status = reap(pid);
    struct tool_result result = {TOOL_SUCCEEDED, g_utf8_make_valid(text->str, (gssize)text->len)};
    if (!ended)
        result.outcome = TOOL_TIMED_OUT;
    else if (!WIFEXITED(status))
        result.outcome = TOOL_KILLED;
    else if (WEXITSTATUS(status) != 0)
        result.outcome = TOOL_FAILED;
    return result;
}

static bool run_watched(const struct tool_run *run, struct warden *warden,
                        struct tool_result *result, GError **error) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno(error, "cannot make a pipe");
    GPid pid = 0;
    bool started = spawn(run, warden, ends[1], &pid, error);
    close(ends[1]);
    if (started)
        *result = await(pid, ends[0], run);
    close(ends[0]);
    return started;
}

bool tool_run(const struct tool_run *run, struct tool_result *result, GError **error) {
    struct warden warden = {0};
    if (!warden_start(&warden, error))
        return false;
    bool started = run_watched(run, &warden, result, error);
    warden_stop(&warden);
    return started;
}

int memory_file_new(GBytes *bytes, GError **error) {
    size_t size = 0;
    const void *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    int file = memfd_create("cradle", MFD_CLOEXEC);
    if (file >= 0 && (size == 0 || pwrite(file, data, size, 0) == (ssize_t)size))
        return file;
    fail_errno(error, "cannot make a file in memory");
    if (file >= 0)
        close(file);
    return -1;
}

GBytes *memory_file_read(int file, GError **error) {
    g_autoptr(GMappedFile) mapping = g_mapped_file_new_from_fd(file, FALSE, error);
    return mapping ? g_mapped_file_get_bytes(mapping) : NULL;
}
