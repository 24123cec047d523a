// A RISC's view of its own core: where it is, its cache and its clock.
#pragma once

#include <cstdint>

#include "cradle/engine.h"
#include "internal/mod_div_lib.h"
#include "internal/risc_attribs.h"
#include "tensix.h"

#ifndef COMPILE_FOR_TRISC
#include "noc_nonblocking_api.h"
#endif

// Kernels see translated coordinates, which are the same on both NOCs.
#define NOC_X(x) (x)
#define NOC_Y(y) (y)
#define DYNAMIC_NOC_X(noc, x) (x)
#define DYNAMIC_NOC_Y(noc, y) (y)

// Untranslated ones count down on NOC 1.
#define NOC_0_X_PHYS_COORD(noc, size, x) ((noc) == 0 ? (x) : (size)-1 - (x))
#define NOC_0_Y_PHYS_COORD(noc, size, y) NOC_0_X_PHYS_COORD(noc, size, y)
#define NOC_X_PHYS_COORD(x) NOC_0_X_PHYS_COORD(noc_index, noc_size_x, x)
#define NOC_Y_PHYS_COORD(y) NOC_0_Y_PHYS_COORD(noc_index, noc_size_y, y)

inline constexpr const auto &my_x = cradle_own_port.noc_x;
inline constexpr const auto &my_y = cradle_own_port.noc_y;

// There is no cache to empty. A kernel that calls this is usually polling L1, so others get a turn.
CRADLE_INLINE void invalidate_l1_cache() {
    cradle::call<CRADLE_CALL_YIELD>();
}

// Nobody listens for a heartbeat here, but a loop that posts one is waiting for something.
CRADLE_INLINE void RISC_POST_HEARTBEAT([[maybe_unused]] uint32_t &heartbeat) {
#ifndef ARCH_BLACKHOLE
    invalidate_l1_cache();
    heartbeat++;
#endif
}

// Loads see L1 itself either way, but the engine reports a poll that the cache would never let end.
// Wormhole has no cache, and under ENABLE_HW_CACHE_INVALIDATION it empties itself now and then.
template <bool enable = true>
CRADLE_INLINE void set_l1_data_cache() {
#if defined(ARCH_BLACKHOLE) && !defined(ENABLE_HW_CACHE_INVALIDATION)
    asm volatile("sw %z1, %0"
                 : "=m"(cradle_own_port.caches_l1)
                 : "rJ"(uint32_t{enable})
                 : "memory");
#endif
}

CRADLE_INLINE void zero_l1_buf(uint32_t *buf, uint32_t size_bytes) {
    for (uint32_t *end = buf + size_bytes / sizeof *buf; buf != end; buf++)
        *buf = 0;
}

CRADLE_INLINE uint32_t reg_read(uint32_t addr) {
    return *reinterpret_cast<volatile uint32_t *>(addr);
}

CRADLE_INLINE uint32_t READ_REG(uint32_t addr) {
    return reg_read(addr);
}

CRADLE_INLINE void WRITE_REG(uint32_t addr, uint32_t val) {
    *reinterpret_cast<volatile uint32_t *>(addr) = val;
}

CRADLE_INLINE uint32_t get_timestamp_32b() {
    return reg_read(RISCV_DEBUG_REG_WALL_CLOCK_L);
}

// The low half comes first, because reading it latches the high half.
CRADLE_INLINE uint64_t get_timestamp() {
    const uint32_t low = get_timestamp_32b();
    return uint64_t{reg_read(RISCV_DEBUG_REG_WALL_CLOCK_H)} << 32 | low;
}

// A turn is two instructions, so the wall clock and an estimate both gain that many cycles.
CRADLE_INLINE void riscv_wait(uint32_t cycles) {
    uint32_t turns = cycles / 2 + 1;
    asm volatile("1: addi %0, %0, -1\n bnez %0, 1b" : "+r"(turns));
}
