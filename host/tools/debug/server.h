/* Serves gdb's remote protocol. Each RISC is one of its threads. */
#pragma once

#include "host/tools/debug/control.h"
#include "host/tools/debug/symbol_files.h"

enum server_state { SERVER_SERVING, SERVER_DETACHED, SERVER_KILLED };

struct server {
    struct control *control;
    struct symbol_file_list symbol_files;
    bool show_hal;

    struct wire gdb;
    unsigned selected; /* whose registers and memory gdb means */
    bool awaited;      /* gdb waits for a stop reply */
    enum server_state state;
};

/* The first three fields are set, the machine has stopped, and gdb has connected to `file`. */
void server_open(struct server *server, int file);
void server_close(struct server *server);

/* Answers all that gdb has sent. A gdb that is gone has killed the launch. */
void server_on_readable(struct server *server);

/* These three are for a gdb that waits, and do nothing otherwise. */
void server_send_stop(struct server *server);
void server_send_text(struct server *server, const char *text);
void server_send_exit(struct server *server, int status);
