// DST is used in sections. The maths thread acquires one, fills it and commits it; the pack thread
// waits for it, packs it and releases it, which clears it.
#pragma once

#include "api/compute/common_globals.h"

namespace ckernel {

CRADLE_INLINE void tile_regs_acquire() {
    MATH(llk_math_wait_for_dest_available());
}

CRADLE_INLINE void tile_regs_commit() {
    MATH(llk_math_dest_section_done());
}

CRADLE_INLINE void tile_regs_wait() {
    PACK(llk_packer_wait_for_math_done());
}

CRADLE_INLINE void tile_regs_release() {
    PACK(llk_pack_dest_section_done());
}

CRADLE_INLINE void acquire_dst() {
    tile_regs_acquire();
    tile_regs_wait();
}

CRADLE_INLINE void release_dst() {
    tile_regs_commit();
    tile_regs_release();
}

} // namespace ckernel
