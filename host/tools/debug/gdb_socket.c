#include "host/tools/debug/gdb_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static bool listen_at(struct gdb_socket *gdb_socket, const void *address, socklen_t size) {
    gdb_socket->listener =
        socket(((const struct sockaddr *)address)->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(gdb_socket->listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    return bind(gdb_socket->listener, address, size) == 0 && listen(gdb_socket->listener, 1) == 0;
}

/* The name is dropped at once, so that nothing is left however this process ends. */
bool gdb_socket_open_private(struct gdb_socket *gdb_socket, GError **error) {
    g_autofree char *folder = g_dir_make_tmp("cradle-XXXXXX", error);
    if (!folder)
        return false;
    int folder_file = open(folder, O_PATH | O_CLOEXEC); /* a socket's path must be short */
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/gdb", folder_file);
    if (listen_at(gdb_socket, &address, sizeof address))
        gdb_socket->name = open(address.sun_path, O_PATH | O_CLOEXEC);
    bool opened = gdb_socket->name >= 0 || fail_errno(error, "cannot make a socket in %s", folder);
    unlink(address.sun_path);
    close(folder_file);
    rmdir(folder);
    gdb_socket->address = g_strdup_printf("/proc/%d/fd/%d", getpid(), gdb_socket->name);
    return opened;
}

bool gdb_socket_open_loopback(struct gdb_socket *gdb_socket, uint16_t port, GError **error) {
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    gdb_socket->address = g_strdup_printf("127.0.0.1:%u", port);
    return listen_at(gdb_socket, &address, sizeof address) ||
           fail_errno(error, "cannot listen on %s", gdb_socket->address);
}

int gdb_socket_accept(const struct gdb_socket *gdb_socket, int ended, GError **error) {
    struct pollfd watches[] = {{.fd = gdb_socket->listener, .events = POLLIN},
                               {.fd = ended, .events = POLLIN}};
    while (poll(watches, G_N_ELEMENTS(watches), -1) < 0 && errno == EINTR)
        continue;
    if (!watches[0].revents) {
        fail_input(error, "gdb ended before it had connected");
        return -1;
    }
    int connection = accept4(gdb_socket->listener, NULL, NULL, SOCK_CLOEXEC);
    if (connection < 0)
        fail_errno(error, "cannot accept gdb's connection");
    else if (gdb_socket->name < 0)
        setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return connection;
}

void gdb_socket_close(struct gdb_socket *gdb_socket) {
    if (gdb_socket->listener >= 0)
        close(gdb_socket->listener);
    if (gdb_socket->name >= 0)
        close(gdb_socket->name);
    g_free(gdb_socket->address);
    *gdb_socket = GDB_SOCKET_CLOSED;
}
