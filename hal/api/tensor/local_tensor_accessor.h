// LocalTensorAccessor: this core's part of an L1 tensor, as an array. Compute kernels may use it.
#pragma once

#include "api/core_local_mem.h"
#include "api/tensor/tensor_binding_token.h"

template <typename T>
class LocalTensorAccessor {
public:
    CRADLE_INLINE explicit LocalTensorAccessor(uint32_t bank_base_address)
        : address(bank_base_address) {
        ASSERT(bank_base_address % alignof(T) == 0);
    }

    template <uint32_t CTA, uint32_t CRTA>
    CRADLE_INLINE explicit LocalTensorAccessor(tensor_accessor::TensorBindingToken<CTA, CRTA> token)
        : LocalTensorAccessor(token.address()) {
        static_assert(!TensorAccessorArgs<CTA>::is_dram,
                      "LocalTensorAccessor needs a tensor in L1, but this one is in DRAM");
    }

    CRADLE_INLINE explicit LocalTensorAccessor(tensor_accessor::NullTensorBindingToken token)
        : LocalTensorAccessor(token.address()) {}

    CRADLE_INLINE T &operator[](uint32_t index) const { return local_mem()[index]; }
    CRADLE_INLINE uint32_t get_bank_base_address() const { return address; }
    CRADLE_INLINE CoreLocalMem<T> local_mem() const { return uintptr_t{address}; }

private:
    uint32_t address;
};

#ifndef COMPILE_FOR_TRISC
template <typename T>
struct cradle::classes::Traits<LocalTensorAccessor<T>> : LocalMemoryTraits {};
#endif
