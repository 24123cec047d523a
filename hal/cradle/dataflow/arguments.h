// Runtime arguments: words in L1, some for this core alone and some common to the kernel's cores.
#pragma once

#include "cradle/engine.h"

CRADLE_INLINE uintptr_t get_arg_addr(int arg_idx) {
    const uint32_t index = arg_idx;
    cradle::require(index < cradle_own_port.arg_count, CRADLE_NO_SUCH_ARG, index);
    return cradle_own_port.args + index * sizeof(uint32_t);
}

CRADLE_INLINE uintptr_t get_common_arg_addr(int arg_idx) {
    const uint32_t index = arg_idx;
    cradle::require(index < cradle_own_port.common_arg_count, CRADLE_NO_SUCH_COMMON_ARG, index);
    return cradle_own_port.common_args + index * sizeof(uint32_t);
}

template <typename T>
CRADLE_INLINE T get_arg_val(int arg_idx) {
    static_assert(sizeof(T) == sizeof(uint32_t), "a runtime argument has 4 bytes");
    return *reinterpret_cast<T *>(get_arg_addr(arg_idx));
}

template <typename T>
CRADLE_INLINE T get_common_arg_val(int arg_idx) {
    static_assert(sizeof(T) == sizeof(uint32_t), "a runtime argument has 4 bytes");
    return *reinterpret_cast<T *>(get_common_arg_addr(arg_idx));
}
