#include "host/cli/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "host/base/error.h"

/* Otherwise the guest's memory, or a pipe, would get a stream's number and be printed into. */
static void fill_closed_streams(void) {
    int file;
    while ((file = open("/dev/null", O_RDWR)) >= 0 && file <= STDERR_FILENO) {
    }
    if (file >= 0)
        close(file);
}

/* Unlike SIG_IGN, a handler is not passed on to the programs that the command starts. */
static void ignore_signal(int number) {
    (void)number;
}

void streams_init(void) {
    fill_closed_streams();
    /* A write that fails must not cost the run its report. */
    signal(SIGPIPE, ignore_signal);
    signal(SIGXFSZ, ignore_signal);
}

char *streams_reserve_stdout(void) {
    int file = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return g_strdup_printf("/dev/fd/%d", file);
}

/* A reader that went away, such as `head`, has had all that it wanted. */
int streams_finish(int status) {
    if (fflush(stdout) == 0 || errno == EPIPE)
        return status;
    fprintf(stderr, "cradle: cannot write to standard output: %s\n", g_strerror(errno));
    return status == CRADLE_PASS ? CRADLE_BROKEN : status;
}
