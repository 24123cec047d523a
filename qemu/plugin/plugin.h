/*
 * What the parts of the plugin share. All harts run on one host thread, so nothing here needs a
 * lock.
 *
 * A QEMU may run many launches. So each part's *_start() resets all that it keeps, and since
 * translated code stays, how that is instrumented must hold for later launches too: see
 * host/launch/code.h.
 */
#pragma once

#include <stdbool.h>

#include "abi/launch.h"
#include "qemu/plugin/api.h"

/* Set before the guest's first instruction runs. */
extern uint8_t *guest_ram;
extern struct launch *launch;

/* Ends QEMU. Only a stray store into the firmware's data leads here. */
_Noreturn void plugin_refuse_address(void);

static inline void *ram_at(uint32_t address) {
    if (__builtin_expect(address < CRADLE_RAM_BASE || address > CRADLE_ARENA_END, false))
        plugin_refuse_address();
    return guest_ram + guest_ram_offset(address);
}

/* In range, even after a stray store. */
static inline uint32_t plugin_running_risc(void) {
    return launch->mailbox.running % MAX_RISCS;
}

/* Where the firmware's page table finds that RISC's port and local RAM, while it runs. */
static inline struct private_memory plugin_mapped_memory(const struct launch_risc *risc) {
    return risc->window ? ((const struct launch_window *)ram_at(risc->window))->memory : risc->own;
}

/* Where the firmware has made room for more events. */
static inline void *plugin_unsent_end(void) {
    const uint32_t *words = ram_at(launch->mailbox.unsent_words);
    return ram_at(launch->mailbox.unsent_events + *words * sizeof(uint32_t));
}

/* coprocessors.c: each core's Tensix. */
void coprocessors_start(void);
void coprocessors_answer(void);

/* windows.c: the switch between the threads of a hart. */
void windows_switch(void);

/* profiler.c: counts each execution of each instruction, in the file of counters.h. */
bool profiler_open(const char *path);
void profiler_instrument(struct qemu_plugin_insn *instruction, uint32_t pc);

/* cycles.c: each RISC's time on the card, under LAUNCH_CYCLES. */
void cycles_start(void);
void cycles_report(void);
void cycles_instrument(struct qemu_plugin_tb *block);

/* watch.c: logs a kernel's accesses and calls, under LAUNCH_WATCH. */
void watch_start(void);
void watch_instrument(struct qemu_plugin_insn *instruction, uint32_t pc);

/* resident.c: each returns when the guest's RAM holds that launch. */
void resident_await_first_launch(void);
void resident_await_next_launch(void);
