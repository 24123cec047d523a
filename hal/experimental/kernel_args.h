// Named arguments of Metal 2.0: get_arg(args::name), whichever kind of argument that name is.
#pragma once

#include "cradle/dataflow/arguments.h"

namespace experimental {

template <typename T>
struct RtaArg {
    uint32_t byte_offset;
};

template <typename T>
struct CrtaArg {
    uint32_t byte_offset;
};

template <typename T>
struct CtaVal {
    T value;
};

template <typename T>
CRADLE_INLINE T get_arg(RtaArg<T> arg) {
    return get_arg_val<T>(arg.byte_offset / sizeof(uint32_t));
}

template <typename T>
CRADLE_INLINE T get_arg(CrtaArg<T> arg) {
    return get_common_arg_val<T>(arg.byte_offset / sizeof(uint32_t));
}

template <typename T>
CRADLE_INLINE constexpr T get_arg(CtaVal<T> arg) {
    return arg.value;
}

} // namespace experimental
