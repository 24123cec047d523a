/* The plugin's entry points: QEMU installs it, and then shows it each block that it translates. */
#include "qemu/plugin/plugin.h"

#include <dlfcn.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#include "qemu/plugin/counters.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int qemu_plugin_install(uint64_t plugin, const void *machine, int argc, char **argv);

EXPORTED int qemu_plugin_version = 1;

/* QEMU 9 refuses version 1, for changes to other functions. Scoreboards came with version 2. */
__attribute__((constructor)) static void choose_version(void) {
    if (dlsym(RTLD_DEFAULT, "qemu_plugin_scoreboard_new"))
        qemu_plugin_version = 2;
}

uint8_t *guest_ram;
struct launch *launch;

/* QEMU does not promise that an instruction's host address lies in one block of all the RAM. */
static void find_ram(const struct qemu_plugin_insn *first_of_firmware) {
    guest_ram = qemu_plugin_insn_haddr(first_of_firmware);
    launch = guest_ram ? ram_at(CRADLE_ARENA_BASE) : NULL;
    if (launch && launch->mailbox.magic == PLUGIN_MAGIC)
        return;
    fputs("Cradle's plugin cannot find the guest's RAM in this version of QEMU\n", stderr);
    _exit(1);
}

static void instrument(uint64_t plugin, struct qemu_plugin_tb *block) {
    (void)plugin;
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        struct qemu_plugin_insn *instruction = qemu_plugin_tb_get_insn(block, i);
        uint32_t pc = (uint32_t)qemu_plugin_insn_vaddr(instruction);
        if (!launch && pc == CRADLE_RAM_BASE)
            find_ram(instruction);
        if (!launch)
            return; /* QEMU's own reset code */
        profiler_instrument(instruction, pc);
        if (launch->flags & LAUNCH_WATCH)
            watch_instrument(instruction, pc);
    }
}

int qemu_plugin_install(uint64_t plugin, const void *machine, int argc, char **argv) {
    (void)machine;
    for (int i = 0; i < argc; i++) {
        if (!g_str_has_prefix(argv[i], COUNTERS_ARGUMENT) ||
            !profiler_open(argv[i] + strlen(COUNTERS_ARGUMENT)))
            return -1;
    }
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, instrument);
    return 0;
}
