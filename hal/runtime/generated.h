// What upstream generates for a Metal 2.0 kernel: args::, dfb::, tensor::, sem::, scratch:: and the
// varargs. Each list is a macro of host/image/spec_macros.c, which is undefined if it is empty.
//
// The tokens are not inline: only with internal linkage is an address known not to be null, and
// kernels test that at compile time.
#pragma once

#include "api/scratchpad_binding_token.h"
#include "api/tensor/tensor_binding_token.h"
#include "cradle/classes/dataflow_buffer.h"
#include "experimental/kernel_args.h"

// GCC 12 sees through get_token_if_present(), and would warn that the pointer is never null.
#pragma GCC diagnostic ignored "-Waddress"

#ifdef CRADLE_NAMED_ARGS
namespace args {
#define CRADLE_DECLARE(name, ...) constexpr auto name = __VA_ARGS__;
CRADLE_NAMED_ARGS(CRADLE_DECLARE)
#undef CRADLE_DECLARE
} // namespace args
#endif

#ifdef CRADLE_SEM_BINDINGS
namespace sem {
#define CRADLE_DECLARE(name, id) constexpr ::uint32_t name = id;
CRADLE_SEM_BINDINGS(CRADLE_DECLARE)
#undef CRADLE_DECLARE
} // namespace sem
#endif

#ifdef CRADLE_DFB_BINDINGS
#include "api/dataflow/dataflow_buffer.h"
#else
#define CRADLE_DFB_BINDINGS(X)
#endif
#ifndef CRADLE_TENSOR_BINDINGS
#define CRADLE_TENSOR_BINDINGS(X)
#elif !defined(COMPILE_FOR_TRISC)
#include "api/tensor/noc_traits.h"
#endif
#ifndef CRADLE_TENSOR_SEQUENCES
#define CRADLE_TENSOR_SEQUENCES(X)
#endif
#ifdef CRADLE_SCRATCH_BINDINGS
#include "api/scratchpad.h"
#else
#define CRADLE_SCRATCH_BINDINGS(X)
#endif

// clang-format off
#define CRADLE_TOKEN_IF_WANTED(name, ...)                                                          \
    if constexpr (::std::string_view(cradle_wanted.chars) == #name)                                \
        return &name;                                                                              \
    else

#define CRADLE_TOKEN_LOOKUP(BINDINGS, Absent)                                                      \
    template <::cradle::Literal cradle_wanted>                                                     \
    constexpr auto get_token_if_present() {                                                        \
        BINDINGS(CRADLE_TOKEN_IF_WANTED) return static_cast<const Absent *>(nullptr);              \
    }

namespace dfb {
#define CRADLE_DECLARE(name, index) constexpr ::cradle::classes::DFBAccessor name{index};
CRADLE_DFB_BINDINGS(CRADLE_DECLARE)
#undef CRADLE_DECLARE
CRADLE_TOKEN_LOOKUP(CRADLE_DFB_BINDINGS, ::cradle::classes::DFBAccessor)
} // namespace dfb

namespace tensor {
#define CRADLE_DECLARE(name, first_word, address_offset)                                           \
    using name##_t = ::tensor_accessor::TensorBindingToken<first_word, address_offset>;            \
    constexpr name##_t name{};
CRADLE_TENSOR_BINDINGS(CRADLE_DECLARE)
#undef CRADLE_DECLARE
#define CRADLE_DECLARE(name, ...) constexpr auto name = ::std::make_tuple(__VA_ARGS__);
CRADLE_TENSOR_SEQUENCES(CRADLE_DECLARE)
#undef CRADLE_DECLARE
CRADLE_TOKEN_LOOKUP(CRADLE_TENSOR_BINDINGS, ::tensor_accessor::NullTensorBindingToken)
} // namespace tensor

namespace scratch {
#define CRADLE_DECLARE(name, ...) constexpr ::ScratchpadBindingToken name{__VA_ARGS__};
CRADLE_SCRATCH_BINDINGS(CRADLE_DECLARE)
#undef CRADLE_DECLARE
CRADLE_TOKEN_LOOKUP(CRADLE_SCRATCH_BINDINGS, ::ScratchpadBindingToken)
} // namespace scratch
// clang-format on

CRADLE_INLINE uint32_t get_vararg(uint32_t index) {
    return get_arg_val<uint32_t>(CRADLE_FIRST_VARARG + index);
}

CRADLE_INLINE uint32_t get_common_vararg(uint32_t index) {
    return get_common_arg_val<uint32_t>(CRADLE_FIRST_COMMON_VARARG + index);
}

constexpr uint32_t get_num_compile_time_varargs() {
    return CRADLE_COMPILE_TIME_VARARGS;
}

CRADLE_INLINE constexpr uint32_t get_compile_time_vararg(uint32_t index) {
    ASSERT(index < get_num_compile_time_varargs());
    return kernel_compile_time_args.data()[index];
}

template <uint32_t Index>
constexpr uint32_t get_compile_time_vararg() {
    static_assert(Index < get_num_compile_time_varargs(),
                  "Index out of range: the kernel was given too few compile-time varargs");
    return get_ct_arg<Index>();
}
