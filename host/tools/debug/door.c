#include "host/tools/debug/door.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static bool listen_at(struct door *door, const void *address, socklen_t size) {
    door->listener =
        socket(((const struct sockaddr *)address)->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(door->listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    return bind(door->listener, address, size) == 0 && listen(door->listener, 1) == 0;
}

/* The name is dropped at once, so that nothing is left however this process ends. */
bool door_open_private(struct door *door, GError **error) {
    g_autofree char *folder = g_dir_make_tmp("cradle-XXXXXX", error);
    if (!folder)
        return false;
    int folder_file = open(folder, O_PATH | O_CLOEXEC); /* a socket's path must be short */
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/gdb", folder_file);
    if (listen_at(door, &address, sizeof address))
        door->name = open(address.sun_path, O_PATH | O_CLOEXEC);
    bool opened = door->name >= 0 || fail_errno(error, "cannot make a socket in %s", folder);
    unlink(address.sun_path);
    close(folder_file);
    rmdir(folder);
    door->address = g_strdup_printf("/proc/%d/fd/%d", getpid(), door->name);
    return opened;
}

bool door_open_loopback(struct door *door, uint16_t port, GError **error) {
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    door->address = g_strdup_printf("127.0.0.1:%u", port);
    return listen_at(door, &address, sizeof address) ||
           fail_errno(error, "cannot listen on %s", door->address);
}

int door_accept(const struct door *door, int lifeline, GError **error) {
    struct pollfd watches[] = {{.fd = door->listener, .events = POLLIN}, {.fd = lifeline}};
    while (poll(watches, G_N_ELEMENTS(watches), -1) < 0 && errno == EINTR)
        continue;
    if (!watches[0].revents) {
        fail_input(error, "gdb ended before it had connected");
        return -1;
    }
    int connection = accept4(door->listener, NULL, NULL, SOCK_CLOEXEC);
    if (connection < 0)
        fail_errno(error, "cannot accept gdb's connection");
    else if (door->name < 0)
        setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return connection;
}

void door_close(struct door *door) {
    if (door->listener >= 0)
        close(door->listener);
    if (door->name >= 0)
        close(door->name);
    g_free(door->address);
    *door = DOOR_CLOSED;
}
