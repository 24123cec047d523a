/*
 * The parent of every program that Cradle starts. host/base/supervisor.h has the protocol.
 *
 * It starts once for each of them, so it links with the C library alone.
 */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/base/supervisor.h"

enum { ARG_MODE = 1, ARG_PARENT, ARG_SOCKET, ARG_PROGRAM };

/* It also comes when only the thread that started this has ended, and another has taken over. */
enum { PARENT_DEATH_SIGNAL = SIGUSR1 };

static pid_t caller_id;

static void send_int(int caller, int value) {
    send(caller, &value, sizeof value, MSG_NOSIGNAL);
}

/* Returns false if it has died already. */
static bool signal_on_death_of(pid_t parent, int number) {
    return prctl(PR_SET_PDEATHSIG, number) == 0 && getppid() == parent;
}

/* Returns -1, with errno set, on failure. posix_spawn() cannot ask for a parent-death signal. */
static pid_t start(char **argv, int stop_signal) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return -1;
    pid_t self = getpid(), child = fork();
    if (child == 0) {
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, NULL);
        if (signal_on_death_of(self, stop_signal))
            execvp(argv[0], argv);
        _exit(write(ends[1], &errno, sizeof errno) > 0 ? 1 : 2);
    }
    close(ends[1]);
    return child > 0 && read(ends[0], &errno, sizeof errno) == 0 ? child : -1;
}

static int open_signals(void) {
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    sigaddset(&wanted, SIGTERM);
    sigaddset(&wanted, PARENT_DEATH_SIGNAL);
    return signalfd(-1, &wanted, SFD_CLOEXEC);
}

/* Returns whether that was a request to stop, and not a SIGCHLD. */
static bool await_event(int caller, int signals) {
    struct pollfd watches[] = {{.fd = caller, .events = POLLIN}, {.fd = signals, .events = POLLIN}};
    struct signalfd_siginfo info;
    if (poll(watches, 2, -1) <= 0)
        return false;
    return watches[0].revents ||
           (read(signals, &info, sizeof info) > 0 && info.ssi_signo == SIGTERM) ||
           getppid() != caller_id;
}

static int await_child(pid_t child, int caller, int signals, int stop_signal) {
    int status = 0, options = WNOHANG;
    while (waitpid(child, &status, options) == 0) {
        if (await_event(caller, signals)) {
            kill(child, stop_signal);
            options = 0;
        }
    }
    return status;
}

int main(int argc, char **argv) {
    if (argc <= ARG_PROGRAM)
        return EXIT_FAILURE;
    caller_id = (pid_t)strtol(argv[ARG_PARENT], NULL, 10);
    /* The socket would not show the caller's death while a fork of the caller holds it open. */
    if (!signal_on_death_of(caller_id, PARENT_DEATH_SIGNAL))
        return EXIT_FAILURE;
    bool background = strcmp(argv[ARG_MODE], SUPERVISOR_BACKGROUND) == 0;
    int stop_signal = background ? SIGKILL : SIGTERM;
    int caller = (int)strtol(argv[ARG_SOCKET], NULL, 10);
    fcntl(caller, F_SETFD, FD_CLOEXEC);
    int signals = open_signals();
    pid_t child = signals < 0 ? -1 : start(argv + ARG_PROGRAM, stop_signal);
    send_int(caller, child < 0 ? errno : 0);
    if (child < 0)
        return EXIT_FAILURE;
    for (int file = STDERR_FILENO + 1; file < caller; file++)
        close(file);
    send_int(caller, await_child(child, caller, signals, stop_signal));
    /* A parent-death signal reaches a compiler's driver, but not the passes that it starts. */
    if (background)
        kill(-getpid(), SIGKILL);
    return EXIT_SUCCESS;
}
