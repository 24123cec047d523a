/*
 * What process.c and the supervisor, the small program in supervisor/, agree on.
 *
 *     supervisor MODE PARENT SOCKET PROGRAM ARGUMENT...
 *
 * PARENT is the caller's process id. SOCKET is the number of the highest open file, a socket to the
 * caller; the files below it are PROGRAM's. The supervisor sends two ints: the errno of starting
 * PROGRAM, and if that is 0, PROGRAM's wait status once it has ended. It ends PROGRAM early if the
 * caller shuts the socket down or dies. It must start with every signal blocked, and none ignored.
 */
#pragma once

/* Under share/cradle. */
#define SUPERVISOR_FILE "supervisor"

/* MODE: it leads a session, and kills its group at the end. */
#define SUPERVISOR_BACKGROUND "background"

/* MODE: it is in the caller's group, and ends the program with SIGTERM. */
#define SUPERVISOR_TERMINAL "terminal"
