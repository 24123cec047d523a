#include "host/tools/debug/stub.h"

#include <string.h>

enum { FIRST_THREAD = 1, WORD_DIGITS = 2 * sizeof(uint32_t) };

/* The reply is empty if QEMU is gone. */
G_GNUC_PRINTF(2, 3) static char *ask(struct wire *stub, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *packet = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    wire_send(stub, packet);
    char *reply;
    while (!(reply = wire_take(stub))) {
        if (!wire_fill(stub))
            return g_strdup("");
    }
    return reply;
}

/* Takes the reply. */
static bool is_ok(char *reply) {
    bool ok = g_str_equal(reply, "OK");
    g_free(reply);
    return ok;
}

static bool choose(struct wire *stub, unsigned hart) {
    return is_ok(ask(stub, "Hg%x", FIRST_THREAD + hart));
}

void stub_encode_registers(GString *text, const uint32_t registers[REGISTER_COUNT]) {
    wire_append_hex(text, &(uint32_t){0}, sizeof(uint32_t));
    wire_append_hex(text, registers + 1, (REGISTER_COUNT - 1) * sizeof(uint32_t));
    wire_append_hex(text, &registers[REGISTER_PC], sizeof(uint32_t));
}

bool stub_decode_registers(const char *text, uint32_t registers[REGISTER_COUNT]) {
    return wire_decode_hex(text, registers, REGISTER_COUNT * sizeof(uint32_t)) &&
           wire_decode_hex(text + (size_t)REGISTER_COUNT * WORD_DIGITS, &registers[REGISTER_PC],
                           sizeof(uint32_t));
}

bool stub_get_registers(struct wire *stub, unsigned hart, uint32_t registers[REGISTER_COUNT]) {
    g_autofree char *reply = choose(stub, hart) ? ask(stub, "g") : NULL;
    return reply && stub_decode_registers(reply, registers);
}

bool stub_set_registers(struct wire *stub, unsigned hart,
                        const uint32_t registers[REGISTER_COUNT]) {
    g_autoptr(GString) text = g_string_new("");
    stub_encode_registers(text, registers);
    return choose(stub, hart) && is_ok(ask(stub, "G%s", text->str));
}

void stub_set_point(struct wire *stub, struct point point, bool present) {
    g_free(ask(stub, "%c%d,%x,%x", present ? 'Z' : 'z', point.kind, point.address, point.bytes));
}

static uint32_t field(const char *reply, const char *name) {
    const char *start = strstr(reply, name);
    return start ? (uint32_t)g_ascii_strtoull(start + strlen(name), NULL, 16) : 0;
}

static struct stub_stop read_stop(const char *reply) {
    struct stub_stop stop = {STUB_TRAPPED, field(reply, "thread:") - FIRST_THREAD,
                             field(reply, "watch:")};
    if (strstr(reply, "watch:"))
        stop.reason = STUB_WATCHED;
    else if (!g_str_has_prefix(reply, "T05"))
        stop.reason = STUB_INTERRUPTED;
    return stop;
}

struct stub_stop stub_step(struct wire *stub, unsigned hart) {
    g_autofree char *reply = ask(stub, "vCont;s:%x", FIRST_THREAD + hart);
    return read_stop(reply);
}

void stub_continue(struct wire *stub) {
    wire_send(stub, "vCont;c");
}

void stub_interrupt(struct wire *stub) {
    wire_interrupt(stub);
}

bool stub_take_stop(struct wire *stub, struct stub_stop *stop) {
    g_autofree char *reply = wire_fill(stub) ? wire_take(stub) : NULL;
    if (!reply || *reply != 'T')
        return false;
    *stop = read_stop(reply);
    return true;
}
