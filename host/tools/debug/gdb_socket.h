/* Where gdb connects, once. */
#pragma once

#include <stdint.h>

#include "host/base/error.h"

struct gdb_socket {
    int listener;
    int name;      /* keeps a private socket reachable, or -1 */
    char *address; /* for gdb's `target remote` */
};

/* A socket that is in no folder, and that only this user's processes can reach. */
bool gdb_socket_open_private(struct gdb_socket *gdb_socket, GError **error);
bool gdb_socket_open_loopback(struct gdb_socket *gdb_socket, uint16_t port, GError **error);

/* Waits for a connection. Fails if `ended`, which may be -1, becomes readable first. */
int gdb_socket_accept(const struct gdb_socket *gdb_socket, int ended, GError **error);
void gdb_socket_close(struct gdb_socket *gdb_socket);

#define GDB_SOCKET_CLOSED ((struct gdb_socket){-1, -1, NULL})
