/* Holds QEMU still until each launch: see resident.h. */
#include "qemu/plugin/resident.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "qemu/plugin/plugin.h"

/* QEMU's own handlers would wait for the hart that is held here. */
static void let_signals_kill(void) {
    signal(SIGTERM, SIG_DFL);
    signal(SIGINT, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
}

/* Returns -1 if the host has gone. */
static int receive_file(void) {
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof(int))];
    } control;
    char byte;
    struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    int file = -1;
    if (TEMP_FAILURE_RETRY(recvmsg(QEMU_SOCKET_FILE, &message, 0)) == 1 && CMSG_FIRSTHDR(&message))
        memcpy(&file, CMSG_DATA(&control.header), sizeof file);
    return file;
}

_Noreturn static void give_up(void) {
    perror("cannot wait for the next launch");
    _exit(1);
}

static void answer(void) {
    if (send(QEMU_SOCKET_FILE, "", 1, MSG_NOSIGNAL) != 1)
        give_up();
}

static void await_dump_file(void) {
    int dumps = receive_file();
    if (dumps < 0 || dup2(dumps, QEMU_DUMP_FILE) < 0)
        give_up();
    if (dumps != QEMU_DUMP_FILE)
        close(dumps);
    answer();
}

void resident_await_first_launch(void) {
    let_signals_kill();
    await_dump_file();
}

/* The RAM is mapped privately, so each page that is dropped reads as the host's file again. */
void resident_await_next_launch(void) {
    close(QEMU_DUMP_FILE);
    if (madvise(guest_ram, QEMU_RAM_BYTES, MADV_DONTNEED) != 0)
        give_up();
    answer();
    await_dump_file();
}
