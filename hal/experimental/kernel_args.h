// Named arguments of Metal 2.0: get_arg(args::name), whichever kind of argument that name is.
#pragma once

#include <array>

#include "api/debug/assert.h"
#include "cradle/dataflow/arguments.h"

// Marks the function that runs in place of kernel_main, with the named arguments as its parameters.
#define TT_KERNEL static CRADLE_INLINE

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

template <typename T, uint32_t N>
struct RtaArrayArg {
    uint32_t byte_offset;
};

template <typename T, uint32_t N>
struct CrtaArrayArg {
    uint32_t byte_offset;
};

// A run-time array, where it lies in L1.
template <typename T, uint32_t N>
struct ArrayArgView {
    const T *first;

    CRADLE_INLINE const T &operator[](uint32_t index) const {
        ASSERT(index < size());
        return first[index];
    }
    CRADLE_INLINE static constexpr uint32_t size() { return N; }
    CRADLE_INLINE const T *begin() const { return first; }
    CRADLE_INLINE const T *end() const { return first + N; }
};

template <typename T, uint32_t N>
CRADLE_INLINE ArrayArgView<T, N> get_arg(RtaArrayArg<T, N> arg) {
    return {reinterpret_cast<const T *>(cradle_own_port.args + arg.byte_offset)};
}

template <typename T, uint32_t N>
CRADLE_INLINE ArrayArgView<T, N> get_arg(CrtaArrayArg<T, N> arg) {
    return {reinterpret_cast<const T *>(cradle_own_port.common_args + arg.byte_offset)};
}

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
