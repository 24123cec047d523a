/*
 * The chip as a debugger sees it: RISCs that run nothing but their kernels.
 *
 * A RISC that is in the firmware, or switched out, is shown as it entered: at the call, or at the
 * instruction that trapped. Its hart may be running another RISC, so only the running one's
 * registers come from QEMU, and all memory from the guest's RAM. The machine must have stopped.
 */
#pragma once

#include "abi/launch.h"
#include "host/launch/guest.h"
#include "host/tools/debug/stub.h"

/* Addresses in the firmware. */
struct firmware_symbols {
    uint32_t threads;
    uint32_t running;
    uint32_t unsent_events;
    uint32_t unsent_words;
    uint32_t debugger_stop;
    uint32_t debugger_see_event;
};

struct target {
    const struct launch_map *map;
    const struct guest *guest;
    struct firmware_symbols symbols;
    struct wire stub;
};

static inline unsigned target_hart(const struct target *target, unsigned risc) {
    return target->map->agents[risc].hart;
}

bool target_find_symbols(struct firmware_symbols *symbols, GError **error);

/* The RISC whose turn it is. */
unsigned target_running(const struct target *target);
bool target_has_started(const struct target *target, unsigned risc);

/* Gives the hart's true registers, and says whether it is running this RISC's kernel. */
bool target_in_kernel(struct target *target, unsigned risc, uint32_t registers[REGISTER_COUNT]);
void target_get_registers(struct target *target, unsigned risc, uint32_t registers[REGISTER_COUNT]);

/* Fails for a RISC that is in the engine. */
bool target_set_registers(struct target *target, unsigned risc,
                          const uint32_t registers[REGISTER_COUNT]);

/* Within one of the RISC's own memories. */
bool target_read(const struct target *target, unsigned risc, uint32_t address, void *bytes,
                 size_t size);
bool target_write(const struct target *target, unsigned risc, uint32_t address, const void *bytes,
                  size_t size);

/* Where the engine sees those bytes of a node: 0, or NULL, unless the node has them all. */
uint32_t target_guest_address(const struct target *target, unsigned node, uint32_t address,
                              size_t size);
uint8_t *target_node_bytes(const struct target *target, unsigned node, uint32_t address,
                           size_t size);

/* Each is NULL unless the RISC is a TRISC. `tile` counts through all of DST. */
struct launch_tensix *target_tensix(const struct target *target, unsigned risc);
const struct queue_state *target_queue(const struct target *target, unsigned risc);
const uint32_t *target_dst_tile(const struct target *target, unsigned risc, unsigned tile);

/* The events that the firmware has not yet sent. */
GBytes *target_unsent_events(const struct target *target);

/* As launch.stop_at_event. */
void target_stop_at_event(const struct target *target, uint32_t number);
