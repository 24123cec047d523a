// The compute library's main header. Data-movement kernels include it for the mailboxes, which join
// BRISC and the three threads of a compute kernel.
#pragma once

#include "ckernel_defs.h"
#include "cradle/engine.h"
#include "cradle/refusal.h"

#ifdef COMPILE_FOR_TRISC
#include "cradle/compute/sync.h"
#endif

namespace ckernel {

template <cradle_call Call>
CRADLE_INLINE uint32_t use_mailbox(uint8_t thread, uint32_t data = 0) {
#ifdef COMPILE_FOR_NCRISC
    cradle::refuse<"mailboxes on NCRISC, which has none">();
#endif
    return cradle::call<Call>(thread, data);
}

CRADLE_INLINE void mailbox_write(uint8_t thread, uint32_t data) {
    use_mailbox<CRADLE_CALL_MAILBOX_WRITE>(thread, data);
}

CRADLE_INLINE uint32_t mailbox_read(uint8_t thread) {
    return use_mailbox<CRADLE_CALL_MAILBOX_READ>(thread);
}

CRADLE_INLINE bool mailbox_not_empty(uint8_t thread) {
    return use_mailbox<CRADLE_CALL_MAILBOX_POLL>(thread);
}

// The RISC goes no further until it has the word, and so until its earlier stores have reached L1.
template <typename T>
CRADLE_INLINE T load_blocking(volatile T *ptr) {
    static_assert(sizeof(T) == sizeof(uint32_t), "load_blocking() loads 32 bits");
    asm volatile("" ::: "memory");
    const uint32_t word = *reinterpret_cast<const volatile uint32_t *>(ptr);
    asm volatile("and zero, zero, %0" : : "r"(word) : "memory");
    return __builtin_bit_cast(T, word);
}

} // namespace ckernel
