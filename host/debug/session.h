/*
 * A run with a debugger in it.
 *
 *   gdb <-> server <-> control <-> QEMU's stub
 *
 * gdb never talks to QEMU, whose threads are harts that run the firmware as well. The server shows
 * it RISCs instead, and control keeps from it every stop that is not its business.
 */
#pragma once

#include "host/debug/server.h"
#include "host/run/run.h"
#include "qemu/qemu.h"

/* Called once the goal is reached. Returns a connection to gdb, which is only lent; or -1. */
typedef int gdb_connector(void *context, GError **error);

struct session {
    const struct goal *goal;
    gdb_connector *connect;
    void *connect_context;

    bool connected;
    bool failed; /* gdb was there when a RISC faulted, or all stood still */
    struct server server;

    struct qemu_debugger debugger;
    struct target target;
    struct ledger *ledger; /* NULL outside the goal's launch */
    struct control control;
};

/* For run_production(). The first three fields are set, and the rest is zero. */
struct observer session_observer(struct session *session);

/* Whether the user ended the run; then its report has an error that says so. */
static inline bool session_was_quit(const struct session *session) {
    return session->server.state == SERVER_KILLED;
}

/* Tells gdb that the run is over. */
void session_finish(struct session *session, int status);
