#include "host/tools/debug/gdb_client.h"

#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>

#include "host/base/files.h"

bool gdb_client_prepare(struct gdb_client *client, GError **error) {
    bool listens = client->listen || client->port;
    if (listens && (*client->words || client->name))
        return fail_input(error,
                          "--listen starts no gdb, so it takes neither --gdb nor gdb's flags");
    if (client->port > UINT16_MAX)
        return fail_input(error, "--port needs a number from 1 to %d", UINT16_MAX);
    if (!listens && !(client->path = gdb_find(client->name, error)))
        return false;
    return client->port ? gdb_socket_open_loopback(&client->socket, (uint16_t)client->port, error)
                        : gdb_socket_open_private(&client->socket, error);
}

/* The terminal's Ctrl-C is gdb's to act on. The same signal from a process ends the session. */
static void on_interrupt(int number, siginfo_t *info, void *context) {
    (void)context;
    if (info->si_code != SI_KERNEL) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

static void print_instructions(const struct gdb_socket *gdb_socket) {
    g_autofree char *setup = path_in_share(GDB_SETUP);
    printf("Waiting for gdb. In it, type:\n  source %s\n  target remote %s\n", setup,
           gdb_socket->address);
    fflush(stdout);
}

int gdb_client_connect(void *context, GError **error) {
    struct gdb_client *client = context;
    struct process *gdb = &client->process;
    if (!client->path) {
        print_instructions(&client->socket);
    } else if (gdb_start(gdb, client->path, client->socket.address, client->words, error)) {
        const struct sigaction action = {.sa_sigaction = on_interrupt, .sa_flags = SA_SIGINFO};
        sigaction(SIGINT, &action, NULL);
    } else {
        return -1;
    }
    client->connection =
        gdb_socket_accept(&client->socket, gdb->supervisor ? gdb->ended : -1, error);
    gdb_socket_close(&client->socket);
    return client->connection;
}

bool gdb_client_finish(struct gdb_client *client) {
    if (client->connection >= 0)
        shutdown(client->connection, SHUT_WR);
    return !client->process.supervisor || process_wait(&client->process) == 0;
}

void gdb_client_clear(struct gdb_client *client) {
    gdb_socket_close(&client->socket);
    g_free(client->path);
}
