// The compute library's main header. Data-movement kernels include it for the mailboxes, through
// which only a compute kernel could hear from them.
#pragma once

#include "ckernel_defs.h"
#include "cradle/refusal.h"

namespace ckernel {

CRADLE_REFUSED("compute kernels' mailboxes") void mailbox_write(uint8_t thread, uint32_t data);
CRADLE_REFUSED("compute kernels' mailboxes") uint32_t mailbox_read(uint8_t thread);

} // namespace ckernel
