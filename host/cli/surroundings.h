/* What the command inherits from whoever starts it: standard streams, and signals. */
#pragma once

/* Before anything opens a file or starts a process. */
void surroundings_settle(void);

/* Sends all that would be printed to standard error, and returns a path to standard output. */
char *surroundings_free_stdout(void);

/* The exit status: `status`, unless that is a pass and what was printed has been lost. */
int surroundings_conclude(int status);
