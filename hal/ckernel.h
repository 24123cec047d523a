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

#ifdef COMPILE_FOR_NCRISC
CRADLE_REFUSED("mailboxes on NCRISC, which has none") void mailbox_write(uint8_t, uint32_t);
CRADLE_REFUSED("mailboxes on NCRISC, which has none") uint32_t mailbox_read(uint8_t);
CRADLE_REFUSED("mailboxes on NCRISC, which has none") bool mailbox_not_empty(uint8_t);
#else
CRADLE_INLINE void mailbox_write(uint8_t thread, uint32_t data) {
    cradle::call<CRADLE_CALL_MAILBOX_WRITE>(thread, data);
}

CRADLE_INLINE uint32_t mailbox_read(uint8_t thread) {
    return cradle::call<CRADLE_CALL_MAILBOX_READ>(thread, 0);
}

CRADLE_INLINE bool mailbox_not_empty(uint8_t thread) {
    return cradle::call<CRADLE_CALL_MAILBOX_POLL>(thread, 0);
}
#endif

} // namespace ckernel
