/*
 * The gdb at the far end of a session: one that Cradle starts, or the user's own, which it awaits.
 * Call gdb_client_prepare(), connect once there is a stop to show, finish, and then clear.
 */
#pragma once

#include "host/tools/debug/gdb_process.h"
#include "host/tools/debug/gdb_socket.h"

struct gdb_client {
    /* The user's choices. */
    bool listen;
    uint64_t port;
    char *name;
    char **words; /* for gdb's command line, ended by NULL */

    char *path; /* NULL if the user's own gdb is awaited */
    struct process process;
    struct gdb_socket socket;
    int connection;
};

#define GDB_CLIENT_INIT ((struct gdb_client){.socket = GDB_SOCKET_CLOSED, .connection = -1})

/* Checks the choices, finds gdb and opens the socket, so that bad input fails before any build. */
bool gdb_client_prepare(struct gdb_client *client, GError **error);

/* A gdb_connector (session.h), whose context is the client. */
int gdb_client_connect(void *context, GError **error);

/* Hangs up, and waits for a gdb that was started. Returns whether all went well for it. */
bool gdb_client_finish(struct gdb_client *client);

/* Leaves the user's choices to their owner. */
void gdb_client_clear(struct gdb_client *client);
