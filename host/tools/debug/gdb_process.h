/* The gdb that `cradle debug` starts: its command line and its process. */
#pragma once

#include "host/base/process.h"

#define GDB_PROGRAM "gdb-multiarch"

/* Under share/cradle. It sets any gdb up for Cradle, and comes before `target remote`. */
#define GDB_SETUP "qemu/gdb_setup.py"

/* `named` is the user's choice, or NULL. */
char *gdb_find(const char *named, GError **error);

/* On this process's terminal. It does not outlive the process. `words` is ended by NULL. */
bool gdb_start(struct process *gdb, const char *program, const char *address, char *const *words,
               GError **error);
