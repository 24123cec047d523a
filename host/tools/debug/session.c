#include "host/tools/debug/session.h"

#include "host/tools/debug/symbol_files.h"

static void start(void *context, int stub_file) {
    struct debug_session *session = context;
    wire_open(&session->target.stub, stub_file, false);
    control_start(&session->control, &session->target, session->state, session->goal);
}

static int gdb_file(void *context) {
    const struct debug_session *session = context;
    bool serving = session->connected && session->server.state == SERVER_SERVING;
    return serving ? session->server.gdb.file : -1;
}

static bool show_stop(struct debug_session *session, GError **error) {
    if (session->connected) {
        server_send_stop(&session->server);
        return true;
    }
    int file = session->connect(session->connect_context, error);
    session->connected = file >= 0;
    if (session->connected)
        server_open(&session->server, file);
    return session->connected;
}

static bool on_readable(void *context, bool from_stub, GError **error) {
    struct debug_session *session = context;
    if (from_stub)
        return !control_on_stub_readable(&session->control) || show_stop(session, error);
    server_on_readable(&session->server);
    return !session_was_quit(session) || fail_input(error, "gdb quit before the run was over");
}

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    struct debug_session *session = context;
    if (map->program_index != session->goal->program)
        return true;
    session->target = (struct target){.map = map, .guest = request->guest};
    session->server = (struct server){.control = &session->control, .show_hal = session->show_hal};
    if (!symbol_files_open(&session->server.symbol_files, map, session->goal->risc,
                           session->show_hal, error) ||
        !target_find_symbols(&session->target.symbols, error))
        return false;
    session->state = chip_state_new(map);
    session->debugger = (struct qemu_debugger){start, gdb_file, on_readable, session};
    request->debugger = &session->debugger;
    request->flags |= DEBUG_LAUNCH_FLAGS;
    launch_request_listen(request, chip_state_listener(session->state));
    return true;
}

static void end(void *context) {
    struct debug_session *session = context;
    if (!session->state)
        return;
    session->failed = session->control.failed;
    if (session->control.target)
        control_clear(&session->control);
    wire_close(&session->target.stub);
    g_clear_pointer(&session->state, chip_state_free);
}

struct observer session_observer(struct debug_session *session) {
    return (struct observer){.begin = begin, .end = end, .context = session};
}

void session_clear(struct debug_session *session) {
    symbol_files_close(&session->server.symbol_files);
    server_close(&session->server);
}
