#include "host/tools/debug/gdb_process.h"

#include "host/base/files.h"

char *gdb_find(const char *named, GError **error) {
    char *path = g_find_program_in_path(named ?: GDB_PROGRAM);
    if (!path && named)
        fail_input(error, "--gdb: there is no program '%s'", named);
    else if (!path)
        fail_broken(error, GDB_PROGRAM " is not installed; 'cradle doctor' says how to get it, and "
                                       "--gdb names another gdb that knows RISC-V");
    return path;
}

static GStrv command_for(const char *program, const char *address, char *const *words) {
    g_autofree char *setup = path_in_share(GDB_SETUP);
    g_autofree char *connect = g_strconcat("target remote ", address, NULL);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, program, "-quiet", "-x", setup, "-ex", connect, NULL);
    g_strv_builder_addv(command, (const char **)words);
    return g_strv_builder_end(command);
}

bool gdb_start(struct process *gdb, const char *program, const char *address, char *const *words,
               GError **error) {
    g_auto(GStrv) argv = command_for(program, address, words);
    const struct process_command command = {.argv = (const char *const *)argv};
    return process_start(gdb, &command, PROCESS_ON_TERMINAL, error);
}
