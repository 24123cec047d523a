// Headers and pragmas that the vendor's compiler takes.
// lint: -Wno-pragma-once-outside-header
#pragma once
#include <algorithm>
#include <bit>
#include <cmath>
#include <iostream>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

template <int Count>
void fill(volatile uint32_t *words) {
#pragma GCC unroll Count
    for (int i = 0; i < Count; i++)
        words[i] += std::bit_cast<uint32_t>(std::sqrt(float(words[i])));
}

#ifndef __clang__ // the linter would refuse these
template <typename T>
struct Width {
    static_assert(false, "only the types below have one");
};

template <>
struct Width<int> {};

template <int Count>
constexpr int positive() {
    // clang-format off
    if constexpr (Count > 0) return Count; else static_assert(
        false, "the count "
        "is positive");
    // clang-format on
}

#ifndef WORDS
#define WORDS 4
#endif
constexpr int CHECKED = positive<WORDS>();
#endif

void kernel_main() {
    fill<4>(reinterpret_cast<volatile uint32_t *>(16));
    memset(reinterpret_cast<void *>(64), 0, 256);
}
