// Compile-time arguments, which arrive as macros: KERNEL_COMPILE_TIME_ARGS is a list of numbers,
// and KERNEL_COMPILE_TIME_ARG_MAP, if there are named ones, a list of {"name", value}.
#pragma once

#include <array>
#include <cstdint>

#ifndef KERNEL_COMPILE_TIME_ARGS
#define KERNEL_COMPILE_TIME_ARGS
#endif

template <typename T, typename... Values>
constexpr std::array<T, sizeof...(Values)> make_array(Values... values) {
    return {static_cast<T>(values)...};
}

inline constexpr auto kernel_compile_time_args = make_array<uint32_t>(KERNEL_COMPILE_TIME_ARGS);

template <uint32_t Idx>
constexpr uint32_t get_ct_arg() {
    constexpr bool given = Idx < kernel_compile_time_args.size();
    static_assert(given, "Index out of range: the kernel was given too few compile_time_args");
    return given ? kernel_compile_time_args[Idx] : 0;
}

// A macro, since the index has to be a constant.
#define get_compile_time_arg_val(arg_idx) get_ct_arg<(arg_idx)>()

#ifdef KERNEL_COMPILE_TIME_ARG_MAP
#include <string_view>

#include "cradle/text.h"

namespace cradle {

struct NamedArgument {
    std::string_view name;
    uint32_t value;
};

inline constexpr NamedArgument named_arguments[] = {KERNEL_COMPILE_TIME_ARG_MAP};

// Not constexpr, so the compiler quotes this name when a constant's lookup fails. A lookup that is
// left to run time fails as an assertion, unless nothing needs its value: the statement is not
// volatile. Kernels with several roles look up the names of them all.
CRADLE_INLINE uint32_t no_such_named_compile_time_arg() {
    constexpr Literal CONDITION = "the name is among named_compile_time_args";
    register uint32_t a0 asm("a0") = CRADLE_NOTE_ASSERT;
    register const void *a1 asm("a1") = &text_data<CONDITION>;
    register uint32_t a2 asm("a2") = sizeof CONDITION.chars - 1;
    asm(CRADLE_ASM_CALL "\n\tebreak"
        : "+r"(a0)
        : "r"(a1), "r"(a2), CRADLE_CALL_OPERANDS(CRADLE_CALL_NOTE)
        : CRADLE_CALL_CLOBBERS);
    return a0 | 1U << 31; // so that the compiler knows it for no semaphore's id
}

struct Lookup {
    constexpr explicit Lookup(std::string_view name) {
        for (const auto &argument : named_arguments) {
            if (argument.name == name) {
                is_given = true;
                value = argument.value;
                return;
            }
        }
    }

    // Of a name that is written out. Stock GCC would often leave that to run time, and so put the
    // whole table in local RAM, where that of a large kernel does not fit.
    template <size_t Size>
    consteval Lookup(const char (&name)[Size]) : Lookup(std::string_view(name)) {}

    bool is_given = false;
    uint32_t value = 0;
};

} // namespace cradle

CRADLE_INLINE constexpr uint32_t get_named_compile_time_arg_val(cradle::Lookup name) {
    return name.is_given ? name.value : cradle::no_such_named_compile_time_arg();
}

CRADLE_INLINE constexpr uint32_t get_named_ct_arg(std::string_view name) {
    return get_named_compile_time_arg_val(cradle::Lookup(name));
}

template <typename Name, typename = std::enable_if_t<!std::is_array_v<Name>>>
CRADLE_INLINE constexpr uint32_t get_named_compile_time_arg_val(const Name &name) {
    return get_named_ct_arg(name);
}
#endif
