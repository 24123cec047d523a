// Strings that only the host reads: conditions, zone names, print formats. Local RAM is too small
// for them, so they are kept with the code.
#pragma once

#include "cradle/engine.h"

namespace cradle {

// A string literal as a template argument.
template <size_t Size>
struct Literal {
    char chars[Size];

    consteval Literal(const char (&literal)[Size]) : chars{} {
        for (size_t i = 0; i < Size; i++)
            chars[i] = literal[i];
    }
};

// GCC ignores a section attribute on a template, so the linker script picks these out by name.
template <auto Value>
inline constexpr auto text_data = Value;

template <Literal Text>
CRADLE_INLINE void note_text(cradle_note kind) {
    note(kind, &text_data<Text>, sizeof(Text.chars) - 1);
}

} // namespace cradle
