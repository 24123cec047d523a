/* Where gdb connects, once. */
#pragma once

#include <stdint.h>

#include "host/base/error.h"

struct door {
    int listener;
    int name;      /* keeps a private socket reachable, or -1 */
    char *address; /* for gdb's `target remote` */
};

/* A socket that is in no folder, and that only this user's processes can reach. */
bool door_open_private(struct door *door, GError **error);
bool door_open_loopback(struct door *door, uint16_t port, GError **error);

/* Waits for a connection. Fails if `lifeline`, which may be -1, is closed at its far end first. */
int door_accept(const struct door *door, int lifeline, GError **error);
void door_close(struct door *door);

#define DOOR_CLOSED ((struct door){-1, -1, NULL})
