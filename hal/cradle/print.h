// How a value becomes an item of abi/print.h. Both styles of printing go through print().
#pragma once

#include <type_traits>

#include "abi/print.h"
#include "cradle/print_format.h"
#include "cradle/text.h"
#include "dev_mem_map.h"

#ifdef COMPILE_FOR_TRISC
#include "cradle/compute/command.h"
#endif

namespace cradle {

// Out of line, so that a print costs its caller little more than a call.
[[gnu::noinline]] inline void print_item(cradle_print_type type, uint32_t detail, uint64_t value) {
    const cradle_print_item item{type, detail, {value}};
    note(CRADLE_NOTE_PRINT, &item, sizeof item);
}

CRADLE_INLINE void print_body(const void *body, uint32_t bytes) {
    note(CRADLE_NOTE_PRINT, body, bytes); // the engine cuts it to CRADLE_MAX_NOTE_BYTES
}

#ifdef COMPILE_FOR_TRISC
CRADLE_INLINE void print_queued_body(cradle_print_source source, uint32_t start, uint32_t size) {
    note(CRADLE_NOTE_BODY_QUEUED, nullptr, 0);
    command(CRADLE_COMMAND_PRINT, source, start, size);
}
#endif

// A body that may lie in L1, where the pack thread's earlier calls may have yet to write it.
CRADLE_INLINE void print_memory(uint32_t address, uint32_t bytes) {
#ifdef TRISC_PACK
    if (address < MEM_L1_SIZE)
        return print_queued_body(CRADLE_PRINT_FROM_L1, address, bytes);
#endif
    print_body(reinterpret_cast<const void *>(address), bytes);
}

struct PrintArray {
    uint32_t format; // a DataFormat
    uint32_t address;
    uint32_t bytes;

    CRADLE_INLINE void print() const {
        print_item(CRADLE_PRINT_ARRAY, format, 0);
        print_memory(address, bytes);
    }
};

// The base of the wrappers and manipulators that are nothing but one item.
template <cradle_print_type Type, uint32_t Detail = 0>
struct PrintItem {
    uint32_t bits;

    CRADLE_INLINE void print() const { print_item(Type, Detail, bits); }
};

template <typename T>
CRADLE_INLINE void print(T value) {
    if constexpr (requires { value.print(); }) {
        value.print();
    } else if constexpr (std::is_same_v<T, const char *> || std::is_same_v<T, char *>) {
        print_item(CRADLE_PRINT_TEXT, 0, 0);
        print_body(value, __builtin_strlen(value));
    } else if constexpr (std::is_pointer_v<T>) {
        print_item(CRADLE_PRINT_POINTER, sizeof value, reinterpret_cast<uintptr_t>(value));
    } else if constexpr (std::is_enum_v<T>) {
        print(+static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::is_same_v<T, float>) {
        print_item(CRADLE_PRINT_FLOAT, 0, __builtin_bit_cast(uint32_t, value));
    } else if constexpr (std::is_same_v<T, double>) {
        print_item(CRADLE_PRINT_DOUBLE, 0, __builtin_bit_cast(uint64_t, value));
    } else {
        static_assert(std::is_integral_v<T>, "DPRINT cannot print a value of this type");
        constexpr cradle_print_type type = std::is_same_v<T, bool>   ? CRADLE_PRINT_BOOL
                                           : std::is_same_v<T, char> ? CRADLE_PRINT_CHAR
                                           : std::is_signed_v<T>     ? CRADLE_PRINT_SIGNED
                                                                     : CRADLE_PRINT_UNSIGNED;
        print_item(type, sizeof value, value);
    }
}

CRADLE_INLINE void print_formatted(const char *format, uint32_t bytes, auto... arguments) {
    print_item(CRADLE_PRINT_FORMAT, 0, sizeof...(arguments));
    print_body(format, bytes);
    (print(arguments), ...);
}

template <Literal Format>
CRADLE_INLINE void print_checked(auto... arguments) {
    refuse_format<FormatReader(Format.chars).check<sizeof...(arguments)>()>();
    print_formatted(text_data<Format>.chars, sizeof Format.chars - 1, arguments...);
}

} // namespace cradle
