// Halting the unpack thread, and a RISC's own way into DST, which is refused.
// api/debug/dprint_tensix.h prints DST.
#pragma once

#include "api/compute/common_globals.h"
#include "cradle/refusal.h"

#define CRADLE_REFUSED_DST_ACCESS CRADLE_REFUSED("a RISC's own access to DST")

namespace ckernel {

CRADLE_REFUSED_DST_ACCESS void dbg_read_dest_acc_row(int, uint32_t *);

#ifdef ARCH_BLACKHOLE
template <DataFormat>
CRADLE_REFUSED_DST_ACCESS void dbg_read_dest_tile(uint32_t, void *, bool = true);
template <DataFormat>
CRADLE_REFUSED_DST_ACCESS void dbg_write_dest_tile(uint32_t, const void *, bool = true);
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
