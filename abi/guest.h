/* The guest's pointers, as the host and the plugin see them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "abi/memory_map.h"

/* A pointer in the guest, a number on the host. */
#if defined(__riscv) && __riscv_xlen == 32
#define GUEST(type) type *
#else
#define GUEST(type) uint32_t
#endif

/* Where an address of the firmware or the arena lies in QEMU's RAM. */
static inline uint32_t guest_ram_offset(uint32_t address) {
    return address - CRADLE_RAM_BASE + (address < CRADLE_GAP_BASE ? 0 : CRADLE_GAP_BYTES);
}

/* Whether a kernel can reach the address only because the firmware shares its address space. */
static inline bool is_cradles_own(uint32_t address) {
    return address >= CRADLE_DEVICE_BASE && address < CRADLE_ARENA_END;
}

/* Such an address can be mapped: a page is larger than a TRISC's local RAM, and so is a window. */
static inline bool address_is_past_local_ram(uint32_t address, uint32_t local_ram_bytes) {
    return address >= CRADLE_LOCAL_RAM_BASE + local_ram_bytes && address < CRADLE_PORT_BASE;
}
