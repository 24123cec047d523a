#include "host/tools/debug/gdb_process.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "host/base/files.h"
#include "host/base/process.h"

char *gdb_find(const char *named, GError **error) {
    char *path = g_find_program_in_path(named ?: GDB_PROGRAM);
    if (!path && named)
        fail_input(error, "--gdb: there is no program '%s'", named);
    else if (!path)
        fail_broken(error, GDB_PROGRAM " is not installed; 'cradle doctor' says how to get it, and "
                                       "--gdb names another gdb that knows RISC-V");
    return path;
}

/* SIGTERM lets gdb give the terminal back as it found it. */
static void tie_to_parent(void *parent) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != *(pid_t *)parent)
        _exit(CRADLE_BROKEN);
}

static GStrv command_for(const char *program, const char *address, char *const *words) {
    g_autofree char *setup = share_path(GDB_SETUP);
    g_autofree char *connect = g_strconcat("target remote ", address, NULL);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, program, "-quiet", "-x", setup, "-ex", connect, NULL);
    g_strv_builder_addv(command, (const char **)words);
    return g_strv_builder_end(command);
}

bool gdb_start(struct gdb *gdb, const char *program, const char *address, char *const *words,
               GError **error) {
    const GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CHILD_INHERITS_STDIN;
    g_auto(GStrv) command = command_for(program, address, words);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno(error, "cannot make a pipe for gdb");
    pid_t self = getpid();
    gdb->lifeline = ends[0];
    bool started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)command, NULL, flags, tie_to_parent, &self, -1, -1, -1, &ends[1],
        &ends[1], 1, &gdb->pid, NULL, NULL, NULL, error);
    close(ends[1]);
    if (!started)
        close(ends[0]);
    return started;
}

bool gdb_wait(struct gdb *gdb) {
    int status = reap(gdb->pid);
    close(gdb->lifeline);
    gdb->pid = 0;
    return status == 0;
}
