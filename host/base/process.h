/*
 * Starts other programs, with no shell and no temporary files.
 *
 * libcradle lives in other people's processes, which may be huge, ignore SIGCHLD, wait for every
 * child, block signals, close their standard streams, and fork at any time. So nothing here forks
 * or touches a signal's disposition, and nothing depends on waitpid() or on the end of a pipe. Each
 * program is the child of a supervisor (supervisor.h), which reports its exit status.
 *
 * Neither a program nor its own children outlive the process that started it, even if that is
 * killed. They do outlive the thread.
 */
#pragma once

#include <sys/types.h>

#include "host/base/error.h"

/* The program finds the first of its `files` at /dev/fd/3, the next at /dev/fd/4, and so on. */
enum { PROCESS_FIRST_FILE = 3 };

struct process_command {
    const char *const *argv;
    const char *const *environment; /* NULL for this process's */
    const int *files;
    size_t file_count;
};

struct process {
    pid_t supervisor; /* 0 unless it has been started, and not yet waited for */
    pid_t owner;      /* the process that started it */
    int ended;        /* a file that becomes readable when the program has ended */
};

/*
 * As `output`: the program shares this process's streams, terminal and group. It is ended with
 * SIGTERM, so that it can restore the terminal, and its children are its own concern.
 */
enum { PROCESS_ON_TERMINAL = -1 };

/*
 * `output` takes standard output and error, and the terminal's signals do not reach the program.
 * If there is no such program, the error is G_FILE_ERROR_NOENT.
 */
bool process_start(struct process *process, const struct process_command *command, int output,
                   GError **error);

/* Ends the program early. It must still be waited for. */
void process_stop(const struct process *process);

/* Returns the program's status, as waitpid() gives it. */
int process_wait(struct process *process);

/* False in a fork of the process that started it. */
bool process_is_ours(const struct process *process);

/* Stops the program and waits for it. A fork only lets go of it. */
void process_end(struct process *process);

/* These are closed on exec, and their ends are not taken for standard streams. */
bool process_open_pipe(int ends[2], GError **error);
bool process_open_socket(int type, int ends[2], GError **error);

struct tool_run {
    struct process_command command;
    unsigned timeout_seconds;
    bool whole_output; /* however long it is */
};

enum tool_outcome { TOOL_SUCCEEDED, TOOL_FAILED, TOOL_KILLED, TOOL_TIMED_OUT };

struct tool_result {
    enum tool_outcome outcome;
    char *output; /* standard output and error, as valid UTF-8; cut short if very long */
};

/* Runs a program to its end. Fails only if it could not be started. */
bool tool_run(const struct tool_run *run, struct tool_result *result, GError **error);

/* A file that lives in memory and holds `bytes`, which may be NULL. Returns -1 on failure. */
int memory_file_new(GBytes *bytes, GError **error);
GBytes *memory_file_read(int file, GError **error);
