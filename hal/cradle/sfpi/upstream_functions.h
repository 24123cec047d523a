// What comes ahead of a kernel that runs upstream's SFPU functions in place of the built-in ones.
// header.gcc then lets it find upstream's headers for them.
#pragma once

#include "api/compute/tile_move_copy.h"
#include "sfpi.h"

#if defined(CRADLE_UPSTREAM_SFPU) && !__has_include("api/compute/compute_kernel_api.h")
#error "CRADLE_UPSTREAM_SFPU needs TT_METAL_HOME"
#endif

// Upstream's compute_kernel_api.h mentions these.
CRADLE_UNMODELLED_AS(uint32_t, llk_math_get_compute_special_value_flags,
                     "the flags for special values")
CRADLE_UNMODELLED_AS(void, llk_math_clear_compute_special_value_flags,
                     "the flags for special values")
CRADLE_UNMODELLED_AS(uint32_t, llk_math_extract_compute_special_value_flags,
                     "the flags for special values")
CRADLE_UNMODELLED_AS(void, dbg_thread_halt, "halting the threads")
CRADLE_UNMODELLED_AS(void, dbg_thread_unhalt, "halting the threads")
enum class dbg_array_id { DEST };
CRADLE_UNMODELLED_AS(void, dbg_get_array_row, "a RISC's own access to DST")
