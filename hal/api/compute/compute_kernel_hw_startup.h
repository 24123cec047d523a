// The start-up, which comes before every other call of a compute kernel.
#pragma once

#include "api/compute/common_globals.h"

namespace cradle {

// Sets the three formats, plain packing and DST's first half, but no operation. The full inits do
// this too, and then a short init.
CRADLE_INLINE void start_up(uint32_t cb_a, uint32_t cb_b, uint32_t ocb, bool alone = false) {
    UNPACK(llk_unpack_hw_configure(cb_a, cb_b));
    MATH(command(CRADLE_COMMAND_MATH_START, alone));
    PACK(llk_pack_hw_configure(ocb));
    PACK(llk_pack_init(ocb));
    PACK(llk_pack_dest_init());
}

} // namespace cradle

namespace ckernel {

// A matmul's first operand goes to SrcB, so it needs Reverse.
enum class SrcOrder : uint8_t { Regular, Reverse };

template <SrcOrder order = SrcOrder::Regular>
CRADLE_INLINE void compute_kernel_hw_startup(uint32_t icb0, uint32_t icb1, uint32_t ocb) {
    constexpr bool reverse = order == SrcOrder::Reverse;
    cradle::start_up(reverse ? icb1 : icb0, reverse ? icb0 : icb1, ocb, true);
}

CRADLE_INLINE void compute_kernel_hw_startup(uint32_t icb, uint32_t ocb) {
    compute_kernel_hw_startup(icb, icb, ocb);
}

CRADLE_UNMODELLED_AS(void, enable_fp32_dest_acc, "changing DST's width in a kernel")
CRADLE_UNMODELLED_AS(void, disable_fp32_dest_acc, "changing DST's width in a kernel")

} // namespace ckernel
