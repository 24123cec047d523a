/* The standard streams, and the signals that a failed write raises. */
#pragma once

/* Before anything opens a file or starts a process. */
void streams_init(void);

/* Sends all that would be printed to standard error, and returns a path to standard output. */
char *streams_reserve_stdout(void);

/* The exit status: `status`, unless that is a pass and what was printed has been lost. */
int streams_finish(int status);
