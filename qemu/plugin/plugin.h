/*
 * What the parts of the plugin share. All harts run on one host thread, so nothing here needs a
 * lock.
 */
#pragma once

#include <stdbool.h>

#include "abi/launch.h"
#include "qemu/plugin/api.h"

/* Set before the guest's first instruction runs. */
extern uint8_t *guest_ram;
extern struct launch *launch;

static inline void *ram_at(uint32_t address) {
    return guest_ram + guest_ram_offset(address);
}

/* In range, even after a stray store. */
static inline uint32_t plugin_running_risc(void) {
    return launch->mailbox.running % MAX_RISCS;
}

/* profiler.c: counts each execution of each instruction, in the file of counters.h. */
bool profiler_open(const char *path);
void profiler_instrument(struct qemu_plugin_insn *instruction, uint32_t pc);

/* watch.c: logs a kernel's accesses and calls, under LAUNCH_WATCH. */
void watch_instrument(struct qemu_plugin_insn *instruction, uint32_t pc);
