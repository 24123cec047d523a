#include "host/base/process.h"
#include "host/base/list.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/base/files.h"
#include "host/base/numbers.h"
#include "host/base/supervisor.h"

#define LONGEST_OUTPUT (256 * KIB)

/* A process that has closed a standard stream may still print to its number. */
static int move_above_streams(int file) {
    if (file < 0 || file > STDERR_FILENO)
        return file;
    int moved = fcntl(file, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(file);
    return moved;
}

static bool move_pair_above_streams(int ends[2]) {
    ends[0] = move_above_streams(ends[0]);
    ends[1] = move_above_streams(ends[1]);
    if (ends[0] >= 0 && ends[1] >= 0)
        return true;
    if (MAX(ends[0], ends[1]) >= 0)
        close(MAX(ends[0], ends[1]));
    ends[0] = ends[1] = -1;
    return false;
}

bool process_open_pipe(int ends[2], GError **error) {
    return (pipe2(ends, O_CLOEXEC) == 0 && move_pair_above_streams(ends)) ||
           fail_errno(error, "cannot make a pipe");
}

bool process_open_socket(int type, int ends[2], GError **error) {
    return (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends) == 0 &&
            move_pair_above_streams(ends)) ||
           fail_errno(error, "cannot make a socket");
}

/* Gives `files` the numbers from `first` on, and closes all above. Returns an errno. */
static int add_files(posix_spawn_file_actions_t *actions, struct file_list files, int first) {
    const int *file = files.items;
    int count = (int)files.count, spare = first + count, cause = 0;
    for (int i = 0; i < count; i++)
        spare = MAX(spare, file[i] + 1);
    /* By way of spare numbers, since one file may now have the number that another is to get. */
    for (int i = 0; !cause && i < count; i++)
        cause = posix_spawn_file_actions_adddup2(actions, file[i], spare + i);
    for (int i = 0; !cause && i < count; i++)
        cause = posix_spawn_file_actions_adddup2(actions, spare + i, first + i);
    return cause ?: posix_spawn_file_actions_addclosefrom_np(actions, first + count);
}

static int arrange_files(posix_spawn_file_actions_t *actions, const struct process_command *command,
                         int output, int socket) {
    AUTO_LIST struct file_list files = {0};
    if (output != PROCESS_ON_TERMINAL)
        list_extend(&files, ((int[]){output, output}), 2);
    list_extend(&files, command->files, command->file_count);
    list_add(&files, socket);
    if (output == PROCESS_ON_TERMINAL)
        return add_files(actions, files, PROCESS_FIRST_FILE);
    return add_files(actions, files, STDOUT_FILENO)
               ?: posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
}

static void init_attributes(posix_spawnattr_t *attributes, bool on_terminal) {
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_init(attributes);
    posix_spawnattr_setsigmask(attributes, &all);
    posix_spawnattr_setsigdefault(attributes, &all);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                             (on_terminal ? 0 : POSIX_SPAWN_SETSID));
}

static GStrv supervisor_argv(const struct process_command *command, bool on_terminal) {
    g_autofree char *path = path_in_share(SUPERVISOR_FILE);
    g_autofree char *parent = g_strdup_printf("%d", getpid());
    g_autofree char *socket = g_strdup_printf("%zu", PROCESS_FIRST_FILE + command->file_count);
    const char *mode = on_terminal ? SUPERVISOR_TERMINAL : SUPERVISOR_BACKGROUND;
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, path, mode, parent, socket, NULL);
    g_strv_builder_addv(argv, (const char **)command->argv);
    return g_strv_builder_end(argv);
}

static bool spawn_supervisor(pid_t *pid, const struct process_command *command, int output,
                             int socket, GError **error) {
    g_auto(GStrv) argv = supervisor_argv(command, output == PROCESS_ON_TERMINAL);
    char *const *environment = command->environment ? (char **)command->environment : environ;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t actions;
    init_attributes(&attributes, output == PROCESS_ON_TERMINAL);
    posix_spawn_file_actions_init(&actions);
    int cause = arrange_files(&actions, command, output, socket)
                    ?: posix_spawn(pid, argv[0], &actions, &attributes, argv, environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return !cause || fail_broken(error, "cannot start %s: %s", argv[0], g_strerror(cause));
}

static bool receive_int(const struct process *process, int *value) {
    return TEMP_FAILURE_RETRY(recv(process->ended, value, sizeof *value, 0)) == sizeof *value;
}

bool process_start(struct process *process, const struct process_command *command, int output,
                   GError **error) {
    int ends[2];
    if (!process_open_socket(SOCK_SEQPACKET, ends, error))
        return false;
    *process = (struct process){.owner = getpid(), .ended = ends[0]};
    bool spawned = spawn_supervisor(&process->supervisor, command, output, ends[1], error);
    close(ends[1]);
    if (!spawned) {
        close(ends[0]);
        return false;
    }
    int cause = ECHILD;
    if (receive_int(process, &cause) && cause == 0)
        return true;
    process_wait(process);
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "cannot start %s: %s",
                command->argv[0], g_strerror(cause));
    return false;
}

/* Unlike close(), this takes effect though a fork of this process holds the socket too. */
void process_stop(const struct process *process) {
    shutdown(process->ended, SHUT_WR);
}

int process_wait(struct process *process) {
    int status = W_EXITCODE(0, SIGKILL);
    if (!receive_int(process, &status))
        kill(-process->supervisor, SIGKILL); /* it was killed, and has left its group behind */
    close(process->ended);
    TEMP_FAILURE_RETRY(waitpid(process->supervisor, NULL, 0)); /* only to leave no zombie */
    process->supervisor = 0;
    return status;
}

bool process_is_ours(const struct process *process) {
    return process->owner == getpid();
}

void process_end(struct process *process) {
    if (process_is_ours(process)) {
        process_stop(process);
        process_wait(process);
    } else {
        close(process->ended);
        process->supervisor = 0;
    }
}

/* Returns whether the program ended in time. */
static bool read_output(const struct process *process, int stream, const struct tool_run *run,
                        GString *text) {
    int64_t deadline = g_get_monotonic_time() + run->timeout_seconds * G_TIME_SPAN_SECOND;
    /* poll() looks in this order, so it misses nothing that was printed before the end. */
    struct pollfd watches[] = {{.fd = process->ended, .events = POLLIN},
                               {.fd = stream, .events = POLLIN}};
    while (g_get_monotonic_time() < deadline) {
        if (poll(watches, G_N_ELEMENTS(watches), 1000) <= 0)
            continue;
        if (!watches[1].revents)
            return true;
        char chunk[4096];
        ssize_t size = read(stream, chunk, sizeof chunk);
        if (size == 0)
            watches[1].fd = -1;
        if (size > 0 && (run->whole_output || text->len < LONGEST_OUTPUT))
            g_string_append_len(text, chunk, size);
    }
    return false;
}

static struct tool_result await_tool(struct process *process, int stream,
                                     const struct tool_run *run) {
    g_autoptr(GString) text = g_string_new("");
    bool ended = read_output(process, stream, run, text);
    if (!ended)
        process_stop(process);
    int status = process_wait(process);
    struct tool_result result = {TOOL_SUCCEEDED, g_utf8_make_valid(text->str, (gssize)text->len)};
    if (!ended)
        result.outcome = TOOL_TIMED_OUT;
    else if (!WIFEXITED(status))
        result.outcome = TOOL_KILLED;
    else if (WEXITSTATUS(status) != 0)
        result.outcome = TOOL_FAILED;
    return result;
}

bool tool_run(const struct tool_run *run, struct tool_result *result, GError **error) {
    int ends[2];
    if (!process_open_pipe(ends, error))
        return false;
    struct process process = {0};
    bool started = process_start(&process, &run->command, ends[1], error);
    close(ends[1]);
    if (started)
        *result = await_tool(&process, ends[0], run);
    close(ends[0]);
    return started;
}

int memory_file_new(GBytes *bytes, GError **error) {
    size_t size = 0;
    const void *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    int file = move_above_streams(memfd_create("cradle", MFD_CLOEXEC));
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
