// The only way from the HAL to the engine: post() for transfers, call() for the rest. abi/port.h
// has the protocol.
//
// Both are inline assembly, so that they cost the same whatever the engine's state, carry their own
// address, and can be told from the kernel's own code (host/image/code/). Every function between a
// kernel and these must be CRADLE_INLINE, or a finding could not name the kernel's line.
#pragma once

#include <cstddef>
#include <cstdint>

#include "abi/memory_map.h"
#include "abi/port.h"

#define CRADLE_INLINE inline __attribute__((always_inline))

// The linker script puts it at CRADLE_PORT_BASE.
extern "C" cradle_port cradle_own_port;

// clang-format off
#define CRADLE_ASM_CALL                                                                            \
    "li t1, %[call]\n\t"                                                                           \
    "lui ra, %[entry]\n\t"                                                                         \
    "jalr ra\n"
#define CRADLE_CALL_OPERANDS(number)                                                               \
    [call] "i"(number), [entry] "i"(CRADLE_ENGINE_ENTRY / CRADLE_PAGE_BYTES)
#define CRADLE_CALL_CLOBBERS "ra", "t0", "t1"
// clang-format on

namespace cradle {

static_assert(offsetof(cradle_port, head) == 0 && offsetof(cradle_port, limit) == 4);
static_assert(offsetof(cradle_request, size) == 20 && sizeof(cradle_request) == 28);

CRADLE_INLINE constexpr uint32_t op(cradle_request_kind kind, uint32_t buffer, uint8_t noc,
                                    uint8_t vc, uint32_t flags = 0) {
    return kind | buffer % CRADLE_COMMAND_BUFFERS << CRADLE_OP_BUFFER_SHIFT | flags |
           uint32_t{noc} << CRADLE_OP_NOC_SHIFT | uint32_t{vc} << CRADLE_OP_VC_SHIFT;
}

// Posts a request on behalf of the code at `site`.
CRADLE_INLINE void post_from(uint32_t site, uint32_t op, uint32_t local, uint64_t remote,
                             uint32_t size) {
    asm volatile("lw t0, 0(%[port])\n\t"
                 "sw %z[op], 0(t0)\n\t"
                 "sw %z[site], 4(t0)\n\t"
                 "sw %z[local], 8(t0)\n\t"
                 "sw %z[low], 12(t0)\n\t"
                 "sw %z[high], 16(t0)\n\t"
                 "sw %z[size], 20(t0)\n\t"
                 "addi t0, t0, 28\n\t"
                 "sw t0, 0(%[port])\n\t"
                 "lw t1, 4(%[port])\n\t"
                 "bltu t0, t1, 1f\n\t" CRADLE_ASM_CALL "1:"
                 :
                 : [port] "r"(CRADLE_PORT_BASE), [op] "rJ"(op), [site] "rJ"(site),
                   [local] "rJ"(local), [low] "rJ"(static_cast<uint32_t>(remote)),
                   [high] "rJ"(static_cast<uint32_t>(remote >> 32)), [size] "rJ"(size),
                   CRADLE_CALL_OPERANDS(CRADLE_CALL_DRAIN)
                 : CRADLE_CALL_CLOBBERS, "memory");
}

CRADLE_INLINE void post(uint32_t op, uint32_t local, uint64_t remote, uint32_t size) {
    uint32_t site;
    asm volatile("auipc %0, 0" : "=r"(site));
    post_from(site, op, local, remote, size);
}

// Of the request that is posted next. Few have one, so post() leaves it as it is.
CRADLE_INLINE void set_last_word(uint32_t word) {
    asm volatile("lw t0, 0(%0)\n\t"
                 "sw %z1, 24(t0)"
                 :
                 : "r"(CRADLE_PORT_BASE), "rJ"(word)
                 : "t0");
}

CRADLE_INLINE void post_multicast(uint32_t op, uint32_t local, uint64_t remote, uint32_t size,
                                  uint32_t destinations) {
    set_last_word(destinations);
    post(op | CRADLE_MULTICAST, local, remote, size);
}

template <cradle_call Number>
CRADLE_INLINE void call() {
    asm volatile(CRADLE_ASM_CALL : : CRADLE_CALL_OPERANDS(Number) : CRADLE_CALL_CLOBBERS, "memory");
}

// Returns the call's result, if it has one.
template <cradle_call Number>
CRADLE_INLINE uint32_t call(uint32_t first, uint32_t second, uint32_t third = 0) {
    register uint32_t a0 asm("a0") = first;
    register uint32_t a1 asm("a1") = second;
    register uint32_t a2 asm("a2") = third;
    asm volatile(CRADLE_ASM_CALL
                 : "+r"(a0)
                 : "r"(a1), "r"(a2), CRADLE_CALL_OPERANDS(Number)
                 : CRADLE_CALL_CLOBBERS, "memory");
    return a0;
}

// How far a tensor reaches from an accessor's base address: see CRADLE_CALL_TENSOR_EXTENT.
struct Extent {
    uint32_t pages_per_bank;
    uint32_t mark;
};

CRADLE_INLINE Extent tensor_extent(bool dram, uint32_t base, uint32_t stride) {
    register uint32_t a0 asm("a0") = dram;
    register uint32_t a1 asm("a1") = base;
    register uint32_t a2 asm("a2") = stride;
    asm(CRADLE_ASM_CALL
        : "+r"(a0), "+r"(a1)
        : "r"(a2), CRADLE_CALL_OPERANDS(CRADLE_CALL_TENSOR_EXTENT)
        : CRADLE_CALL_CLOBBERS);
    return {a0, a1};
}

CRADLE_INLINE void note(cradle_note kind, const void *bytes, uint32_t size) {
    call<CRADLE_CALL_NOTE>(kind, reinterpret_cast<uintptr_t>(bytes), size);
}

CRADLE_INLINE void require(bool given, cradle_misuse misuse, uint32_t index) {
    if (__builtin_expect(!given, 0))
        call<CRADLE_CALL_MISUSE>(misuse, index);
}

// Stands for an address that a card works out with no check, so that it does harm only if it is
// used. The statement is not volatile, and goes if nothing needs its result.
CRADLE_INLINE uint32_t misuse_if_used(uint32_t address, cradle_misuse misuse, uint32_t index) {
    register uint32_t a0 asm("a0") = misuse;
    register uint32_t a1 asm("a1") = index;
    register uint32_t a2 asm("a2") = address;
    asm(CRADLE_ASM_CALL
        : "+r"(a0), "+r"(a2)
        : "r"(a1), CRADLE_CALL_OPERANDS(CRADLE_CALL_MISUSE)
        : CRADLE_CALL_CLOBBERS);
    return a2;
}

} // namespace cradle
