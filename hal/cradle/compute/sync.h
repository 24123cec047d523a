// How a compute kernel's threads wait for the coprocessor and for each other: tensix_sync(), the
// Tensix semaphores, and the few raw instructions that kernels use to the same end.
#pragma once

#include "cradle/compute/command.h"
#include "cradle/compute/instruction.h"
#include "cradle/compute/unmodelled.h"

namespace ckernel {

struct semaphore {
    static constexpr uint32_t FPU_SFPU = 0, MATH_PACK = 1, UNPACK_TO_DEST = 2;
    static constexpr uint32_t UNPACK_OPERAND_SYNC = 3, PACK_DONE = 4, UNPACK_SYNC = 5;
    static constexpr uint32_t UNPACK_MATH_DONE = 6, MATH_DONE = 7, NUM_SEMAPHORES = 8;

    static constexpr uint16_t t6_sem(uint8_t index) { return 1 << index; }
};

struct p_stall {
    // What is waited for.
    static constexpr uint32_t NONE = 0, THCON = 0x1, UNPACK0 = 0x2, UNPACK1 = 0x4, UNPACK = 0x6;
    static constexpr uint32_t PACK0 = 0x8, PACK = 0x8, MATH = 0x10, SRCA_CLR = 0x20;
    static constexpr uint32_t SRCB_CLR = 0x40, SRCA_VLD = 0x80, SRCB_VLD = 0x100, XMOV = 0x200;
    static constexpr uint32_t TRISC_CFG = 0x400, SFPU1 = 0x800, WAIT_SFPU = 0x800;
    // What waits.
    static constexpr uint32_t STALL_TDMA = 0x1, STALL_SYNC = 0x2, STALL_PACK = 0x4;
    static constexpr uint32_t STALL_UNPACK = 0x8, STALL_XMOV = 0x10, STALL_THCON = 0x20;
    static constexpr uint32_t STALL_MATH = 0x40, STALL_CFG = 0x80, STALL_SFPU = 0x100;
    static constexpr uint32_t STALL_THREAD = 0x1FF;
    // A semaphore's conditions.
    static constexpr uint32_t STALL_ON_ZERO = 1, STALL_ON_MAX = 2;
};

CRADLE_INLINE void tensix_sync() {
    cradle::call<CRADLE_CALL_TENSIX_SYNC>();
}

CRADLE_INLINE void t6_semaphore_init(uint8_t index, uint8_t value, uint8_t maximum) {
    cradle::command(CRADLE_COMMAND_SEMAPHORE, CRADLE_SEMAPHORE_INIT, index, value, maximum);
}

template <uint32_t = p_stall::NONE>
CRADLE_INLINE void t6_semaphore_post(uint8_t index) {
    cradle::command(CRADLE_COMMAND_SEMAPHORE, CRADLE_SEMAPHORE_POST, index);
}

template <uint32_t = p_stall::NONE>
CRADLE_INLINE void t6_semaphore_get(uint8_t index) {
    cradle::command(CRADLE_COMMAND_SEMAPHORE, CRADLE_SEMAPHORE_GET, index);
}

template <uint32_t = p_stall::NONE>
CRADLE_INLINE void t6_semaphore_wait_on_zero(uint8_t index) {
    cradle::command(CRADLE_COMMAND_SEMAPHORE, CRADLE_SEMAPHORE_WAIT_WHILE_ZERO, index);
}

template <uint32_t = p_stall::NONE>
CRADLE_INLINE void t6_semaphore_wait_on_max(uint8_t index) {
    cradle::command(CRADLE_COMMAND_SEMAPHORE, CRADLE_SEMAPHORE_WAIT_WHILE_FULL, index);
}

CRADLE_UNMODELLED_AS(uint8_t, semaphore_read, "a RISC's own access to a Tensix semaphore")
CRADLE_UNMODELLED_AS(void, semaphore_post, "a RISC's own access to a Tensix semaphore")
CRADLE_UNMODELLED_AS(void, semaphore_get, "a RISC's own access to a Tensix semaphore")

} // namespace ckernel

namespace cradle {

template <uint32_t semaphores, uint32_t condition>
CRADLE_INLINE void semaphore_wait() {
    static_assert(__builtin_popcount(semaphores) == 1 && __builtin_popcount(condition) == 1,
                  "Cradle does not model a wait for several semaphores or conditions");
    if constexpr (condition == ckernel::p_stall::STALL_ON_ZERO)
        ckernel::t6_semaphore_wait_on_zero(__builtin_ctz(semaphores));
    else
        ckernel::t6_semaphore_wait_on_max(__builtin_ctz(semaphores));
}

CRADLE_UNMODELLED_AS(void, set_other_register, "the coprocessor's configuration registers")

template <uint32_t address>
CRADLE_INLINE void set_register(uint32_t value) {
    if constexpr (address != CRADLE_DST_OFFSET_REGISTER && address != CRADLE_MODE_BASE_REGISTER)
        set_other_register();
    issue(CRADLE_SETC16, address << CRADLE_REGISTER_SHIFT | (value & 0xFFFF));
}

} // namespace cradle

namespace ckernel::packer {

CRADLE_INLINE uint32_t get_packer_dest_offset() {
    return CRADLE_OWN_HALF;
}

} // namespace ckernel::packer

#define DEST_TARGET_REG_CFG_MATH_Offset_ADDR32 CRADLE_DST_OFFSET_REGISTER

#define TTI_SEMWAIT(stalled, semaphores, condition)                                                \
    ::cradle::semaphore_wait<semaphores, condition>()
#define TT_SETC16(address, value) ::cradle::set_register<(address)>(value)
#define TTI_SETC16 TT_SETC16

// These two only take a place in the replay buffer.
#define TTI_STALLWAIT(stalled, awaited)                                                            \
    ::cradle::issue(CRADLE_STALLWAIT, (stalled) << 15 | (awaited))
#define TTI_NOP ::cradle::issue(CRADLE_NOP)
