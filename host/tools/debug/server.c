#include "host/tools/debug/server.h"

#include <stdlib.h>
#include <string.h>

#include "host/tools/debug/documents.h"
#include "host/tools/debug/queries.h"

#define REFUSED "E01"

enum { MEMORY_CHUNK_BYTES = 1024 };

/* Each is given what follows its prefix. One that leaves the reply empty is "not supported". */
typedef void handler(struct server *server, const char *rest, GString *reply);

/* Also passes the separator after it. */
static uint32_t take_number(const char **text) {
    char *end;
    uint32_t number = (uint32_t)g_ascii_strtoull(*text, &end, 16);
    *text = *end ? end + 1 : end;
    return number;
}

/* NO_RISC for "any" and "all". */
static unsigned risc_of(const struct server *server, const char *thread) {
    return gdb_thread_risc(server->control->target->map, take_number(&thread));
}

static void reply_status(GString *reply, bool done) {
    g_string_assign(reply, done ? "OK" : REFUSED);
}

static void describe_stop(struct server *server, const char *rest, GString *reply) {
    static const char *const WATCHES[] = {
        [POINT_WRITE] = "watch", [POINT_READ] = "rwatch", [POINT_ACCESS] = "awatch"};
    (void)rest;
    const struct debug_stop *stop = &server->control->stop;
    server->selected = stop->risc;
    g_string_printf(reply, "T%02xthread:%x;", stop->signal, gdb_thread_of(stop->risc));
    if (stop->watchpoint.bytes > 0)
        g_string_append_printf(reply, "%s:%x;", WATCHES[stop->watchpoint.kind],
                               stop->watchpoint.address);
}

static void select_thread(struct server *server, const char *rest, GString *reply) {
    unsigned risc = risc_of(server, rest);
    server->selected = risc == NO_RISC ? server->selected : risc;
    reply_status(reply, true);
}

static void get_registers(struct server *server, const char *rest, GString *reply) {
    (void)rest;
    uint32_t registers[REGISTER_COUNT];
    target_get_registers(server->control->target, server->selected, registers);
    stub_encode_registers(reply, registers);
}

static void set_registers(struct server *server, const char *rest, GString *reply) {
    uint32_t registers[REGISTER_COUNT];
    reply_status(reply,
                 stub_decode_registers(rest, registers) &&
                     target_set_registers(server->control->target, server->selected, registers));
}

/* A read may return less than was asked for, so it stops at the end of a page, as memories do. */
static void read_memory(struct server *server, const char *rest, GString *reply) {
    uint8_t bytes[MEMORY_CHUNK_BYTES];
    uint32_t address = take_number(&rest), size = take_number(&rest);
    size = MIN(size, sizeof bytes - address % sizeof bytes);
    if (target_read(server->control->target, server->selected, address, bytes, size))
        wire_append_hex(reply, bytes, size);
    else
        reply_status(reply, false);
}

static void write_memory(struct server *server, const char *rest, GString *reply) {
    uint8_t bytes[MEMORY_CHUNK_BYTES];
    uint32_t address = take_number(&rest), size = take_number(&rest);
    bool done = true;
    for (uint32_t at = 0; done && at < size; at += sizeof bytes) {
        size_t part = MIN(size - at, sizeof bytes);
        done = wire_decode_hex(rest + 2 * (size_t)at, bytes, part) &&
               target_write(server->control->target, server->selected, address + at, bytes, part);
    }
    reply_status(reply, done);
}

static void set_point(struct server *server, const char *rest, GString *reply, bool wanted) {
    uint32_t kind = take_number(&rest), address = take_number(&rest), bytes = take_number(&rest);
    bool valid = kind <= POINT_ACCESS && bytes > 0;
    if (valid)
        points_want(&server->control->points, (struct point){kind, address, bytes}, wanted);
    reply_status(reply, valid);
}

static void insert_point(struct server *server, const char *rest, GString *reply) {
    set_point(server, rest, reply, true);
}

static void remove_point(struct server *server, const char *rest, GString *reply) {
    set_point(server, rest, reply, false);
}

/* "NAME:read:ANNEX:OFFSET,LENGTH" */
static void read_document(struct server *server, const char *rest, GString *reply) {
    g_auto(GStrv) fields = g_strsplit(rest, ":", 0);
    if (g_strv_length(fields) != 4)
        return;
    g_autofree char *document = documents_get(fields[0], server->control, server->symbol_files);
    const char *range = fields[3];
    size_t offset = take_number(&range), length = take_number(&range);
    if (!document)
        return;
    const char *part = document + MIN(offset, strlen(document));
    g_string_append_c(reply, strlen(part) > length ? 'm' : 'l');
    g_string_append_len(reply, part, (gssize)MIN(length, strlen(part)));
}

static void answer_query(struct server *server, const char *rest, GString *reply) {
    g_autofree char *request = g_malloc0(strlen(rest) / 2 + 1);
    wire_decode_hex(rest, request, strlen(rest) / 2);
    char *answer = queries_answer(server, request);
    wire_append_hex(reply, answer, strlen(answer));
    free(answer);
}

static void stop_acknowledging(struct server *server, const char *rest, GString *reply) {
    (void)rest;
    server->gdb.acknowledges = false;
    reply_status(reply, true);
}

static void detach(struct server *server, const char *rest, GString *reply) {
    (void)rest;
    server->state = SERVER_DETACHED;
    control_release(server->control);
    reply_status(reply, true);
}

static void kill_launch(struct server *server, const char *rest, GString *reply) {
    (void)rest;
    server->state = SERVER_KILLED;
    reply_status(reply, true);
}

static const struct {
    const char *prefix;
    handler *handle;
    const char *fixed_reply;
} PACKETS[] = {
    {"qSupported", NULL,
     "PacketSize=10000;QStartNoAckMode+;vContSupported+;qXfer:features:read+;qXfer:threads:read+;"
     "qXfer:libraries:read+;qXfer:exec-file:read+"},
    {"vCont?", NULL, "vCont;c;C;s;S"},
    {"qAttached", NULL, "0"}, /* so that to quit is to kill */
    {"Hc", NULL, "OK"},
    {"T", NULL, "OK"}, /* a RISC that has exited is still a thread */
    {"?", describe_stop, NULL},
    {"Hg", select_thread, NULL},
    {"g", get_registers, NULL},
    {"G", set_registers, NULL},
    {"m", read_memory, NULL},
    {"M", write_memory, NULL},
    {"Z", insert_point, NULL},
    {"z", remove_point, NULL},
    {"qXfer:", read_document, NULL},
    {"qcradle:", answer_query, NULL},
    {"QStartNoAckMode", stop_acknowledging, NULL},
    {"D", detach, NULL},
    {"vKill", kill_launch, NULL},
    {"k", kill_launch, NULL},
};

static void answer(struct server *server, const char *packet) {
    g_autoptr(GString) reply = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(PACKETS); i++) {
        if (!g_str_has_prefix(packet, PACKETS[i].prefix))
            continue;
        if (PACKETS[i].handle)
            PACKETS[i].handle(server, packet + strlen(PACKETS[i].prefix), reply);
        else
            g_string_assign(reply, PACKETS[i].fixed_reply);
        break;
    }
    wire_send(&server->gdb, reply->str);
}

/* Such as "s:3;c". Signals mean nothing here, and no RISC can be kept from its turn. */
static struct resume_request read_resume_request(const struct server *server, const char *text) {
    g_auto(GStrv) actions = g_strsplit(text, ";", 0);
    struct resume_request request = {NO_RISC, NO_RISC};
    for (char **action = actions; *action; action++) {
        const char *colon = strchr(*action, ':');
        unsigned risc = colon ? risc_of(server, colon + 1) : NO_RISC;
        if (g_ascii_tolower(**action) == 's')
            request.stepper = risc == NO_RISC ? server->selected : risc;
        request.only = action == actions ? risc : NO_RISC;
    }
    return request;
}

static void serve(struct server *server, const char *packet) {
    static const char RESUME[] = "vCont;";
    if (g_str_equal(packet, WIRE_INTERRUPT)) {
        control_interrupt(server->control);
    } else if (server->awaited) {
        return; /* gdb sends nothing else now, and QEMU could not be asked */
    } else if (g_str_has_prefix(packet, RESUME)) {
        server->awaited = true;
        if (control_resume(server->control, read_resume_request(server, packet + strlen(RESUME))))
            server_send_stop(server);
    } else {
        answer(server, packet);
    }
}

void server_on_readable(struct server *server) {
    if (!wire_fill(&server->gdb))
        server->state = SERVER_KILLED;
    while (server->state == SERVER_SERVING) {
        g_autofree char *packet = wire_take(&server->gdb);
        if (!packet)
            return;
        serve(server, packet);
    }
}

static void send_if_awaited(struct server *server, const GString *packet, bool ends_wait) {
    if (server->awaited)
        wire_send(&server->gdb, packet->str);
    server->awaited &= !ends_wait;
}

void server_send_stop(struct server *server) {
    g_autoptr(GString) packet = g_string_new("");
    describe_stop(server, "", packet);
    send_if_awaited(server, packet, true);
}

void server_send_text(struct server *server, const char *text) {
    g_autoptr(GString) packet = g_string_new("O");
    wire_append_hex(packet, text, strlen(text));
    send_if_awaited(server, packet, false);
}

void server_send_exit(struct server *server, int status) {
    g_autoptr(GString) packet = g_string_new("");
    g_string_printf(packet, "W%02x", status);
    send_if_awaited(server, packet, true);
}

void server_open(struct server *server, int file) {
    server->selected = server->control->stop.risc;
    wire_open(&server->gdb, file, true);
}

void server_close(struct server *server) {
    wire_close(&server->gdb);
}
