#include "qemu/qemu.h"

#include "host/base/files.h"
#include "host/base/numbers.h"
#include "qemu/plugin/counters.h"

/* clang-format off */
static const char *const FIXED_WORDS[] = {
    /* Nothing but harts, RAM and timers: no firmware, devices, network, display or monitor. */
    "-machine", "virt,aclint=on,memory-backend=ram",
    "-bios", "none",
    "-nodefaults",
    "-no-user-config",
    "-display", "none",
    "-nic", "none",
    /* Each of these extensions would slow down every miss in QEMU's TLB. */
    "-cpu", "rv32,h=false,pmp=false",
    /* One thread, and below a clock that counts instructions: every run is the same. */
    "-accel", "tcg,thread=single,tb-size=64",
    "-semihosting-config", "enable=on,target=native",
    "-sandbox", "on,obsolete=deny,elevateprivileges=deny,spawn=deny,resourcecontrol=deny",
    NULL,
};

static const char *const RUN_WORDS[] = {"-icount", "shift=0,sleep=off", NULL};

static const char *const DEBUG_WORDS[] = {
    /* At each stop QEMU takes the harts for idle. Without sleep, it would skip to the next tick. */
    "-icount", "shift=0,sleep=on",
    "-S",
    "-chardev", "socket,id=stub,fd=" QEMU_STUB_FILE, /* NOLINT(bugprone-suspicious-missing-comma) */
    "-gdb", "chardev:stub",
    NULL,
};
/* clang-format on */

static void add_words(GPtrArray *command, const char *const *words) {
    for (; *words; words++)
        g_ptr_array_add(command, g_strdup(*words));
}

char *qemu_escape(const char *text) {
    GString *escaped = g_string_new(text);
    g_string_replace(escaped, ",", ",,", 0);
    return g_string_free(escaped, FALSE);
}

static void add_plugin(GPtrArray *command, const struct qemu_machine *machine) {
    g_autofree char *library = path_in_share(QEMU_PLUGIN_FILE);
    g_autofree char *plugin = qemu_escape(library);
    g_autofree char *counters = qemu_escape(machine->counters_path ?: "");
    g_autofree char *value =
        g_strconcat("file=", plugin, machine->resident ? "," RESIDENT_ARGUMENT : "",
                    machine->counters_path ? "," COUNTERS_ARGUMENT : "", counters, NULL);
    add_words(command, (const char *[]){"-plugin", value, NULL});
}

GPtrArray *qemu_command(const struct qemu_machine *machine) {
    g_autofree char *harts = g_strdup_printf("%u", machine->harts);
    g_autofree char *path = qemu_escape(machine->ram_path);
    g_autofree char *ram =
        g_strdup_printf("memory-backend-file,id=ram,size=%uM,mem-path=%s,share=%s",
                        (unsigned)(QEMU_RAM_BYTES / MIB), path, machine->keep_ram ? "on" : "off");
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    add_words(command, (const char *[]){QEMU_PROGRAM, "-smp", harts, "-object", ram, NULL});
    add_words(command, FIXED_WORDS);
    add_words(command, machine->debugged ? DEBUG_WORDS : RUN_WORDS);
    add_plugin(command, machine);
    g_ptr_array_add(command, NULL);
    return command;
}
