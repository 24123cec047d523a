// Checks a print's format against its number of arguments at compile time, as upstream does.
#pragma once

#include <cstddef>

namespace cradle {

enum class FormatError { NONE, MALFORMED_FIELD, MIXED_FIELDS, MISSING_ARGUMENT, UNUSED_ARGUMENT };

class FormatReader {
public:
    consteval explicit FormatReader(const char *format) : at(format) {}

    template <size_t Arguments>
    consteval FormatError check() {
        bool used[Arguments + 1] = {}; // the last stands for all that are not there
        bool any_indexed = false;
        size_t unindexed = 0;
        while (find_field()) {
            any_indexed |= is_digit(*at);
            const size_t index = is_digit(*at) ? take_number() : unindexed++;
            if (take(":"))
                take_specification();
            if (!take("}"))
                return FormatError::MALFORMED_FIELD;
            used[index < Arguments ? index : Arguments] = true;
        }
        if (any_indexed && unindexed > 0)
            return FormatError::MIXED_FIELDS;
        if (used[Arguments])
            return FormatError::MISSING_ARGUMENT;
        for (size_t index = 0; index != Arguments; index++) {
            if (!used[index])
                return FormatError::UNUSED_ARGUMENT;
        }
        return FormatError::NONE;
    }

private:
    const char *at;

    static constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

    static constexpr bool is_one_of(char c, const char *choices) {
        while (*choices && *choices != c)
            choices++;
        return *choices;
    }

    constexpr bool take(const char *choices) { return is_one_of(*at, choices) && *at++; }

    constexpr size_t take_number() {
        size_t number = 0;
        while (is_digit(*at))
            number = number * 10 + (*at++ - '0');
        return number;
    }

    // Stops just past the next '{' that is not doubled. A lone '}' is text.
    constexpr bool find_field() {
        while (*at) {
            if (*at++ == '{' && !take("{"))
                return true;
        }
        return false;
    }

    constexpr void take_specification() {
        if (!take("<>^") && *at && !is_one_of(*at, "{}") && is_one_of(at[1], "<>^"))
            at += 2;
        take("+- ");
        take("#");
        take_number();
        if (*at == '.' && is_digit(at[1]) && take("."))
            take_number();
        take("L");
        take("aAbBcdeEfFgGopsxX?");
    }
};

template <FormatError Error>
constexpr void refuse_format() {
    static_assert(Error != FormatError::MALFORMED_FIELD,
                  "the print's format has a malformed field; a plain brace is written {{");
    static_assert(Error != FormatError::MIXED_FIELDS,
                  "the print's format has fields both with and without an index");
    static_assert(Error != FormatError::MISSING_ARGUMENT,
                  "the print's format has a field with no argument");
    static_assert(Error != FormatError::UNUSED_ARGUMENT,
                  "the print has an argument that no field of its format uses");
}

} // namespace cradle
