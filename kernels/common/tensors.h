// A kernel's tensors. Their accessors' words follow one another in the compile-time arguments, from
// `FirstWord` on, and their addresses open the common runtime arguments in the same order.
#pragma once

#include <cstdint>

#include "api/dataflow/dataflow_api.h"

template <uint32_t FirstWord, uint32_t Index>
constexpr auto tensor_args() {
    constexpr TensorAccessorArgs<FirstWord> first;
    if constexpr (Index == 0)
        return first;
    else
        return tensor_args<first.next_compile_time_args_offset(), Index - 1>();
}

template <uint32_t FirstWord, uint32_t Index>
FORCE_INLINE auto tensor() {
    return TensorAccessor(tensor_args<FirstWord, Index>(), get_common_arg_val<uint32_t>(Index));
}
