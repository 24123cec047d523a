/* Packets of gdb's remote protocol on a socket, as both QEMU's stub and gdb itself speak it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Not a packet, but wire_take() returns it as one. */
#define WIRE_INTERRUPT "\003"

struct wire {
    int file; /* not owned */
    bool acknowledges;
    GString *unread;
};

void wire_open(struct wire *wire, int file, bool acknowledges);
void wire_close(struct wire *wire);

/* Failure is silent: the next wire_fill() finds that the peer is gone. */
void wire_send(const struct wire *wire, const char *packet);
void wire_interrupt(const struct wire *wire);

/* Waits for more bytes. Returns false if none will come. */
bool wire_fill(struct wire *wire);

/* The next packet that has come whole, or NULL. */
char *wire_take(struct wire *wire);

void wire_append_hex(GString *text, const void *bytes, size_t size);

/* Returns whether `text` starts with that many bytes. */
bool wire_decode_hex(const char *text, void *bytes, size_t size);
