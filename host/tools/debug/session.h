/*
 * A run with a debugger in it.
 *
 *   gdb <-> server <-> control <-> QEMU's stub
 *
 * gdb never talks to QEMU, whose threads are harts that run the firmware as well. The server shows
 * it RISCs instead, and control filters out the stops that gdb did not ask for.
 */
#pragma once

#include "host/case/run.h"
#include "host/tools/debug/server.h"
#include "qemu/qemu.h"

/* Called once the goal is reached. Returns a connection to gdb, and still owns it; or -1. */
typedef int gdb_connector(void *context, GError **error);

struct debug_session {
    const struct debug_goal *goal;
    bool show_hal;
    gdb_connector *connect;
    void *connect_context;

    bool connected;
    bool failed; /* gdb was there when a RISC faulted, or all were blocked */
    struct server server;

    struct qemu_debugger debugger;
    struct target target;
    struct chip_state *state; /* NULL outside the goal's launch */
    struct control control;
};

/* For case_execute(). The first four fields are set, and the rest is zero. */
struct observer session_observer(struct debug_session *session);

/* Whether the user ended the run; then its report has an error that says so. */
static inline bool session_was_quit(const struct debug_session *session) {
    return session->server.state == SERVER_KILLED;
}

/* gdb may read symbols for as long as it lives, so this comes after its end. */
void session_clear(struct debug_session *session);
