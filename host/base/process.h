/*
 * Runs a tool to its end, with no shell and no temporary files.
 *
 * Neither the tool nor its own children outlive the call, even if this process is killed.
 */
#pragma once

#include <sys/types.h>

#include "host/base/error.h"

/* The tool finds the first of its `files` at /dev/fd/3, the next at /dev/fd/4, and so on. */
enum { FIRST_TOOL_FILE = 3 };

struct tool_run {
    const char *const *argv;
    const char *const *environment; /* NULL for this process's */
    const int *files;
    size_t file_count;
    unsigned patience_seconds;
    bool whole_output; /* however long it is */
};

enum tool_outcome { TOOL_SUCCEEDED, TOOL_FAILED, TOOL_KILLED, TOOL_TIMED_OUT };

struct tool_result {
    enum tool_outcome outcome;
    char *output; /* standard output and error, as valid UTF-8; cut short if very long */
};

/* Fails only if the tool could not be started. */
bool tool_run(const struct tool_run *run, struct tool_result *result, GError **error);

/* Waits for a child to end, and returns its status as waitpid() gives it. */
int reap(pid_t pid);

/* A file that lives in memory and holds `bytes`, which may be NULL. Returns -1 on failure. */
int memory_file_new(GBytes *bytes, GError **error);
GBytes *memory_file_read(int file, GError **error);
