// The types of tensor::NAME. They need no NOC, so compute kernels have them too.
#pragma once

#include "api/debug/assert.h"
#include "api/tensor/tensor_accessor_args.h"

namespace tensor_accessor {

// Where a tensor's compile-time words start, and the byte offset of its address among the common
// runtime arguments. Its run-time words follow the address.
template <uint32_t CTA_OFFSET, uint32_t ADDR_CRTA_OFFSET>
struct TensorBindingToken {
    using args_t = TensorAccessorArgs<CTA_OFFSET>;
    using located_args_t = TensorAccessorArgs<CTA_OFFSET, ADDR_CRTA_OFFSET / sizeof(uint32_t) + 1>;

    static constexpr args_t args{};
    static constexpr uint32_t addr_crta_offset = ADDR_CRTA_OFFSET;

    CRADLE_INLINE static uint32_t address() {
        return get_common_arg_val<uint32_t>(ADDR_CRTA_OFFSET / sizeof(uint32_t));
    }
};

template <uint32_t CTA_OFFSET, uint32_t ADDR_CRTA_OFFSET>
using TensorAccessorBindingToken = TensorBindingToken<CTA_OFFSET, ADDR_CRTA_OFFSET>;

// What get_token_if_present() points to if nothing is bound, so that the unused branch compiles.
struct NullTensorBindingToken {
    CRADLE_INLINE static uint32_t address() {
        cradle::note_text<"the tensor is among the kernel's bindings">(CRADLE_NOTE_ASSERT);
        return 0;
    }
};

} // namespace tensor_accessor
