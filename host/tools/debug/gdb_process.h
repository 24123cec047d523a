/* The gdb that `cradle debug` starts: its command line and its process. */
#pragma once

#include "host/base/error.h"

#define GDB_PROGRAM "gdb-multiarch"

/* Under share/cradle. It sets any gdb up for Cradle, and comes before `target remote`. */
#define GDB_SETUP "qemu/gdb_setup.py"

struct gdb {
    GPid pid;     /* 0 until it is started */
    int lifeline; /* closed at its far end when gdb ends */
};

/* `named` is the user's choice, or NULL. */
char *gdb_find(const char *named, GError **error);

/* On this process's terminal. It does not outlive the process. `words` is ended by NULL. */
bool gdb_start(struct gdb *gdb, const char *program, const char *address, char *const *words,
               GError **error);

/* Waits for it to end, and returns whether all went well for it. */
bool gdb_wait(struct gdb *gdb);
