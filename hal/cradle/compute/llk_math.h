// The maths thread's low-level calls for the matrix unit, with upstream's names. Template arguments
// that only repeat the kernel's configuration, or that choose how the card is programmed, are
// accepted and ignored. So is an operation's fidelity: its init sets that.
#pragma once

#include "cradle/compute/fields.h"
#include "tensor_shape.h"

namespace cradle {

CRADLE_INLINE void math_init(uint32_t op, uint32_t cb = CRADLE_NO_BUFFER,
                             ckernel::MathFidelity fidelity = ckernel::MathFidelity::LoFi,
                             uint32_t flags = 0) {
    const uint32_t phases = static_cast<uint32_t>(fidelity);
    command(CRADLE_COMMAND_MATH_INIT | op, cb, phases ? phases : 1, flags);
}

CRADLE_INLINE void math(uint32_t op, uint32_t dst, uint32_t cb = CRADLE_NO_BUFFER,
                        uint32_t flags = 0) {
    command(CRADLE_COMMAND_MATH | op, dst, cb, flags);
}

} // namespace cradle

// DST

template <auto...>
CRADLE_INLINE void llk_math_pack_sync_init() {
    cradle::command(CRADLE_COMMAND_MATH_START, false);
}

CRADLE_INLINE void llk_math_wait_for_dest_available() {
    cradle::command(CRADLE_COMMAND_ACQUIRE);
}

template <auto...>
CRADLE_INLINE void llk_math_dest_section_done() {
    cradle::command(CRADLE_COMMAND_COMMIT);
}

// Formats. The matrix unit takes them from its source registers, so the unpacker's are what count.
// Those also stand for its integer mode, which the API sets in the same calls.

template <auto...>
CRADLE_INLINE void llk_math_hw_configure(uint32_t, uint32_t) {}
template <auto...>
CRADLE_INLINE void llk_math_reconfig_data_format(uint32_t, uint32_t, uint32_t = 0, uint32_t = 0) {}
template <auto...>
CRADLE_INLINE void llk_math_reconfig_data_format_srca(uint32_t, uint32_t = 0) {}
template <auto...>
CRADLE_INLINE void llk_math_reconfig_data_format_srcb(uint32_t, uint32_t = 0) {}
CRADLE_INLINE void llk_math_reconfig_remap(bool) {}

// Copies

template <ckernel::DataCopyType, bool, cradle::Broadcast broadcast = cradle::Broadcast::NONE,
          auto...>
CRADLE_INLINE void llk_math_eltwise_unary_datacopy_init(uint32_t cb = CRADLE_NO_BUFFER) {
    cradle::math_init(cradle::operation(CRADLE_COPY, broadcast), cb);
}

template <ckernel::DataCopyType, bool, cradle::Broadcast broadcast = cradle::Broadcast::NONE,
          bool = false>
CRADLE_INLINE void llk_math_eltwise_unary_datacopy(uint32_t dst, uint32_t cb = CRADLE_NO_BUFFER) {
    cradle::math(cradle::operation(CRADLE_COPY, broadcast), dst, cb);
}

template <auto... options>
CRADLE_INLINE void llk_math_eltwise_unary_datacopy_block(uint32_t dst, uint32_t tiles,
                                                         uint32_t cb = CRADLE_NO_BUFFER) {
    for (uint32_t i = 0; i < tiles; i++)
        llk_math_eltwise_unary_datacopy<options...>(dst + i, cb);
}

template <auto...>
CRADLE_INLINE void llk_math_transpose_dest_init() {
    cradle::math_init(cradle::operation(CRADLE_TRANSPOSE_DST));
}

template <bool transpose_of_faces = true, bool = false>
CRADLE_INLINE void llk_math_transpose_dest(uint32_t dst) {
    cradle::math(cradle::operation(CRADLE_TRANSPOSE_DST), dst, CRADLE_NO_BUFFER,
                 CRADLE_TRANSPOSE_FACES | (transpose_of_faces ? CRADLE_SWAP_FACES : 0));
}

// Arithmetic

template <ckernel::EltwiseBinaryType type, cradle::Broadcast broadcast,
          ckernel::MathFidelity fidelity = ckernel::MathFidelity::LoFi,
          cradle::Reuse reuse = cradle::Reuse::NONE>
CRADLE_INLINE void llk_math_eltwise_binary_init(uint32_t cb_a, uint32_t /*cb_b*/,
                                                uint32_t acc_to_dest = 0) {
    cradle::math_init(cradle::eltwise<type, broadcast, reuse>(), cb_a,
                      type == ckernel::ELWMUL ? fidelity : ckernel::MathFidelity::LoFi,
                      acc_to_dest ? CRADLE_ACCUMULATE : 0);
}

// April 2026 has this form, and the one above under the next name.
template <ckernel::EltwiseBinaryType type, cradle::Broadcast broadcast, auto... options>
CRADLE_INLINE void llk_math_eltwise_binary_init(uint32_t acc_to_dest = 0) {
    llk_math_eltwise_binary_init<type, broadcast, options...>(CRADLE_NO_BUFFER, CRADLE_NO_BUFFER,
                                                              acc_to_dest);
}

template <auto... options>
CRADLE_INLINE void llk_math_eltwise_binary_init_with_operands(uint32_t cb_a, uint32_t cb_b,
                                                              uint32_t acc_to_dest = 0) {
    llk_math_eltwise_binary_init<options...>(cb_a, cb_b, acc_to_dest);
}

template <ckernel::EltwiseBinaryType type, cradle::Broadcast broadcast, bool,
          ckernel::MathFidelity = ckernel::MathFidelity::LoFi,
          cradle::Reuse reuse = cradle::Reuse::NONE>
CRADLE_INLINE void llk_math_eltwise_binary(uint32_t dst, bool /*clear_fp32_dst_acc*/ = true) {
    cradle::math(cradle::eltwise<type, broadcast, reuse>(), dst);
}

template <auto... options>
CRADLE_INLINE void llk_math_eltwise_binary(uint32_t /*cb_a*/, uint32_t /*cb_b*/, uint32_t dst,
                                           bool /*clear_fp32_dst_acc*/) {
    llk_math_eltwise_binary<options...>(dst);
}

template <ckernel::MathFidelity fidelity, int /*throttle*/ = 0>
CRADLE_INLINE void llk_math_matmul_init(uint32_t left, uint32_t /*right*/,
                                        uint32_t /*transpose*/ = 0, uint32_t ct_dim = 1,
                                        uint32_t rt_dim = 1) {
    cradle::math_init(cradle::operation(CRADLE_MATMUL) | cradle::block(ct_dim, rt_dim), left,
                      fidelity);
}

template <ckernel::MathFidelity, auto...>
CRADLE_INLINE void llk_math_matmul(uint32_t dst, uint32_t ct_dim = 1, uint32_t rt_dim = 1) {
    cradle::math(cradle::operation(CRADLE_MATMUL) | cradle::block(ct_dim, rt_dim), dst);
}

template <ckernel::PoolType pool, ckernel::ReduceDim dim, bool, ckernel::MathFidelity fidelity,
          bool = false>
CRADLE_INLINE void llk_math_reduce_init() {
    cradle::math_init(cradle::reduction<pool, dim>(), CRADLE_NO_BUFFER, fidelity);
}

// The tile has the shape in which it was unpacked.
template <ckernel::PoolType pool, ckernel::ReduceDim dim, bool, ckernel::MathFidelity, bool = false,
          bool enforce_fp32_accumulation = false>
CRADLE_INLINE void llk_math_reduce(uint32_t dst, const ckernel::TensorShape & = {}) {
    cradle::math(cradle::reduction<pool, dim>(), dst, CRADLE_NO_BUFFER,
                 enforce_fp32_accumulation ? CRADLE_KEEP_32_BITS : 0);
}

template <auto... options>
CRADLE_INLINE void llk_math_reduce(uint32_t /*cb*/, uint32_t /*scaler*/, uint32_t dst) {
    llk_math_reduce<options...>(dst);
}

template <auto...>
CRADLE_INLINE void llk_math_reduce_uninit(uint32_t /*cb*/ = 0) {}
