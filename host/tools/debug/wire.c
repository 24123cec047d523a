#include "host/tools/debug/wire.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { CHUNK_BYTES = 4096, LONGEST_PACKET = 1 << 20, CHECKSUM_BYTES = 3, ESCAPE_BIT = 0x20 };

void wire_open(struct wire *wire, int file, bool acknowledges) {
    *wire = (struct wire){file, acknowledges, g_string_new("")};
}

void wire_close(struct wire *wire) {
    if (wire->unread)
        g_string_free(g_steal_pointer(&wire->unread), TRUE);
}

static void send_bytes(const struct wire *wire, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t sent = send(wire->file, bytes, size, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return;
        bytes += MAX(sent, 0);
        size -= (size_t)MAX(sent, 0);
    }
}

void wire_send(const struct wire *wire, const char *packet) {
    g_autoptr(GString) framed = g_string_new("$");
    for (; *packet; packet++) {
        bool special = strchr("$#}*", *packet);
        if (special)
            g_string_append_c(framed, '}');
        g_string_append_c(framed, (char)(special ? *packet ^ ESCAPE_BIT : *packet));
    }
    uint8_t sum = 0;
    for (size_t i = 1; i < framed->len; i++)
        sum += (uint8_t)framed->str[i];
    g_string_append_printf(framed, "#%02x", sum);
    send_bytes(wire, framed->str, framed->len);
}

void wire_interrupt(const struct wire *wire) {
    send_bytes(wire, WIRE_INTERRUPT, 1);
}

bool wire_fill(struct wire *wire) {
    char chunk[CHUNK_BYTES];
    ssize_t size;
    do
        size = read(wire->file, chunk, sizeof chunk);
    while (size < 0 && errno == EINTR);
    if (size > 0)
        g_string_append_len(wire->unread, chunk, size);
    return size > 0 && wire->unread->len < LONGEST_PACKET;
}

/* A local socket loses nothing, so checksums and the peer's acknowledgements are passed over. */
char *wire_take(struct wire *wire) {
    GString *unread = wire->unread;
    size_t start = 0;
    while (start < unread->len && unread->str[start] != '$' &&
           unread->str[start] != *WIRE_INTERRUPT)
        start++;
    g_string_erase(unread, 0, (gssize)start);
    if (*unread->str == *WIRE_INTERRUPT) {
        g_string_erase(unread, 0, 1);
        return g_strdup(WIRE_INTERRUPT);
    }
    const char *end = memchr(unread->str, '#', unread->len);
    if (!end || end + CHECKSUM_BYTES > unread->str + unread->len)
        return NULL;
    char *packet = g_strndup(unread->str + 1, (size_t)(end - unread->str) - 1);
    g_string_erase(unread, 0, end + CHECKSUM_BYTES - unread->str);
    if (wire->acknowledges)
        send_bytes(wire, "+", 1);
    return packet;
}

void wire_append_hex(GString *text, const void *bytes, size_t size) {
    static const char DIGITS[] = "0123456789abcdef";
    for (const uint8_t *byte = bytes; size > 0; byte++, size--) {
        g_string_append_c(text, DIGITS[*byte >> 4]);
        g_string_append_c(text, DIGITS[*byte & 0xF]);
    }
}

bool wire_decode_hex(const char *text, void *bytes, size_t size) {
    for (uint8_t *byte = bytes; size > 0; byte++, size--, text += 2) {
        if (!g_ascii_isxdigit(text[0]) || !g_ascii_isxdigit(text[1]))
            return false;
        *byte = (uint8_t)(g_ascii_xdigit_value(text[0]) << 4 | g_ascii_xdigit_value(text[1]));
    }
    return true;
}
