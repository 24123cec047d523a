// What comes ahead of a kernel that runs upstream's SFPU functions in place of the built-in ones.
// header.gcc then lets it find upstream's headers for them.
#pragma once

#include "api/compute/tile_move_copy.h"
#include "sfpi.h"

#if defined(CRADLE_UPSTREAM_SFPU) && !__has_include("api/compute/compute_kernel_api.h")
#error "CRADLE_UPSTREAM_SFPU needs TT_METAL_HOME"
#endif

// Upstream's compute_kernel_api.h mentions these.
#define CRADLE_FLAGS CRADLE_REFUSED("the flags for special values")
CRADLE_FLAGS uint32_t llk_math_get_compute_special_value_flags();
CRADLE_FLAGS void llk_math_clear_compute_special_value_flags();
template <bool of_matrix_unit>
CRADLE_FLAGS uint32_t llk_math_extract_compute_special_value_flags(uint32_t flags);
#undef CRADLE_FLAGS
template <ckernel::ThreadId>
CRADLE_REFUSED("halting the threads")
void dbg_thread_halt();
template <ckernel::ThreadId>
CRADLE_REFUSED("halting the threads")
void dbg_thread_unhalt();
enum class dbg_array_id { DEST };
CRADLE_REFUSED("a RISC's own access to DST") void dbg_get_array_row(dbg_array_id, int, uint32_t *);
