// Halting the unpack thread, and a RISC's own way into DST, which is refused.
// api/debug/dprint_tensix.h prints DST.
#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

CRADLE_UNMODELLED_AS(void, dbg_read_dest_acc_row, "a RISC's own access to DST")

#ifdef ARCH_BLACKHOLE
CRADLE_UNMODELLED_AS(void, dbg_read_dest_tile, "a RISC's own access to DST")
CRADLE_UNMODELLED_AS(void, dbg_write_dest_tile, "a RISC's own access to DST")
#endif

// The unpack thread stands still from the first call to the second, while the maths thread looks.
CRADLE_INLINE void dbg_halt() {
    UNPACK(tensix_sync(); mailbox_write(MathThreadId, 1); mailbox_read(MathThreadId));
    MATH(tensix_sync(); mailbox_read(UnpackThreadId));
}

CRADLE_INLINE void dbg_unhalt() {
    MATH(tensix_sync(); mailbox_write(UnpackThreadId, 1));
}

} // namespace ckernel
